"""What an uploaded file holds: one character, or an archive of them."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

from characters.files.archives import BIN, archived_files, is_archive
from characters.files.dossier import AnyDossier
from characters.files.errors import Unreadable
from characters.files.limits import MOST_ARCHIVE_SECONDS, paced

Reader = Callable[[bytes], AnyDossier]


@dataclass(frozen=True)
class Finding:
    file_name: str
    dossier: AnyDossier | None = None
    # Why there is no dossier.
    error: str = ""


def findings_in(
    name: str, data: bytes, read: Reader, only: Container[str] | None = None
) -> list[Finding]:
    """One bad file in an archive does not keep the others out.

    Judging a file is slow, so `only` can name the places in an archive that are wanted.
    """
    if not is_archive(data):
        return [Finding(name, read(data))]
    return [
        _finding(*file, read) if only is None or str(place) in only else Finding(file[0])
        for place, file in enumerate(paced(archived_files(data), MOST_ARCHIVE_SECONDS))
    ]


def _finding(name: str, data: bytes, read: Reader) -> Finding:
    try:
        return Finding(name, replace(read(data), binned=name.startswith(BIN)))
    except Unreadable as error:
        return Finding(name, error=str(error))
