"""This module finds what an uploaded file holds: one character, or an archive of them."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from time import thread_time

from characters.files.archives import BIN, archived_files, is_archive
from characters.files.dossier import BaseBundle
from characters.files.errors import Unreadable
from characters.files.limits import ARCHIVE_SECONDS_AT_ONCE

Reader = Callable[[bytes], BaseBundle]


@dataclass(frozen=True)
class ImportCandidate:
    """An import candidate is one file of an upload: a character, an error, or neither if unread."""

    file_name: str
    dossier: BaseBundle | None = None
    error: str = ""

    @property
    def is_unread(self) -> bool:
        return not (self.dossier or self.error)


def candidates_in(
    name: str, data: bytes, read: Reader, only: Container[str] | None = None
) -> list[ImportCandidate]:
    return list(each_candidate(name, data, read, only))


def each_candidate(
    name: str, data: bytes, read: Reader, only: Container[str] | None = None
) -> Iterator[ImportCandidate]:
    """Read the upload's files one at a time. A bad file in an archive keeps no other out.

    Judging a file is slow, so `only` can name the places in an archive that are wanted. Once a
    request's share of processor time is spent, on reading or by the caller, the rest stay unread.
    """
    if not is_archive(data):
        yield ImportCandidate(name, read(data))
        return
    deadline = None
    for place, (file_name, content) in enumerate(archived_files(data)):
        is_wanted = only is None or str(place) in only
        if is_wanted and (deadline is None or thread_time() < deadline):
            deadline = deadline or thread_time() + ARCHIVE_SECONDS_AT_ONCE
            yield _candidate(file_name, content, read)
        else:
            yield ImportCandidate(file_name)


def _candidate(name: str, data: bytes, read: Reader) -> ImportCandidate:
    try:
        return ImportCandidate(name, replace(read(data), binned=name.startswith(BIN)))
    except Unreadable as error:
        return ImportCandidate(name, error=str(error))


# These names were released, and programs may use them.
Finding = ImportCandidate
findings_in = candidates_in
