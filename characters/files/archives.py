"""This module writes and reads a zip archive of character files."""

from collections.abc import Iterable, Iterator
from io import SEEK_END, BytesIO
from itertools import count
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from characters.files.errors import Unreadable, shown
from characters.files.limits import (
    MOST_ARCHIVE_BYTES,
    MOST_ARCHIVED_FILES,
    MOST_FILE_BYTES,
    MOST_UNPACKED_BYTES,
    megabytes,
)

# The folder of characters who come back into the bin.
BIN = "in-the-bin/"
IN_PARTS = "Unpack it, and import its files a part at a time."

_LISTED_FILE = b"PK\1\2"
_TOO_MANY = f"The archive holds more than {MOST_ARCHIVED_FILES:,} files. {IN_PARTS}"


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def write_archive(files: Iterable[tuple[str, bytes]], to: IO[bytes]) -> None:
    """Files of one name are numbered, also where a disk would not tell their cases apart."""
    taken: set[str] = set()
    with ZipFile(to, "w", ZIP_DEFLATED) as archive:
        for name, data in files:
            stem, dot, ending = name.partition(".")
            numbered = (f"{stem}-{n}{dot}{ending}" if n > 1 else name for n in count(1))
            free = next(other for other in numbered if other.casefold() not in taken)
            taken.add(free.casefold())
            archive.writestr(free, data)


def is_past_limits(archive: IO[bytes]) -> bool:
    """Say whether an archive that we wrote is too large to be imported whole."""
    with ZipFile(archive) as opened:
        unpacked = sum(member.file_size for member in opened.infolist())
    return unpacked > MOST_UNPACKED_BYTES or archive.seek(0, SEEK_END) > MOST_ARCHIVE_BYTES


def archived_files(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The JSON files and PDFs in it, one at a time. Nothing is written to disk."""
    if len(data) > MOST_ARCHIVE_BYTES:
        raise Unreadable(f"The archive is larger than {megabytes(MOST_ARCHIVE_BYTES)}. {IN_PARTS}")
    # Counted before the list is built. Packing a folder can add a hidden file or two for each.
    if data.count(_LISTED_FILE) > 10 * MOST_ARCHIVED_FILES:
        raise Unreadable(_TOO_MANY)
    try:
        with ZipFile(BytesIO(data)) as archive:
            for member in _members(archive):
                with archive.open(member) as file:
                    content = file.read(MOST_FILE_BYTES + 1)
                name = PurePosixPath(member.filename).name
                yield BIN + name if member.filename.endswith(BIN + name) else name, content
    except Unreadable:
        raise
    except Exception as error:  # Each method of packing has errors of its own.
        raise Unreadable("The archive is damaged or locked, and cannot be opened.") from error


def _members(archive: ZipFile) -> list[ZipInfo]:
    members = [member for member in archive.infolist() if _is_wanted(member)]
    if not members:
        raise Unreadable("The archive holds no .json or .pdf file.")
    if len(members) > MOST_ARCHIVED_FILES:
        raise Unreadable(_TOO_MANY)
    if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
        most = megabytes(MOST_UNPACKED_BYTES)
        raise Unreadable(f"The archive unpacks to more than {most}. {IN_PARTS}")
    for member in members:
        # The other methods cannot be stopped part of the way through.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Unreadable(f"{shown(member.filename)} is not packed as an ordinary zip is.")
    return members


def _is_wanted(member: ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    return path.suffix.lower() in (".json", ".pdf") and not path.name.startswith(".")
