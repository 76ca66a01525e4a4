"""These limits bound what a file may hold. Each is far above real use: see docs/files.md."""

from collections.abc import Iterable, Iterator
from time import thread_time
from typing import TypeVar

from characters.files.errors import Unreadable

Step = TypeVar("Step")

MEGABYTE = 1_000_000

MOST_FILE_BYTES = 20 * MEGABYTE
# The site stops adding to a history here, so that its file stays within the limits around it.
MOST_HISTORY_BYTES = 8 * MEGABYTE
MOST_DEPTH = 20
MOST_VALUES = 500_000
MOST_DIGITS = 30
MOST_PROBLEMS = 500
MOST_FORM_FIELDS = 20_000
MOST_SECONDS = 5
# Added for each entry: twice what the slowest kind takes on a character with every talent.
SECONDS_AN_ENTRY = 0.003

MOST_ARCHIVE_BYTES = 100 * MEGABYTE
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_ARCHIVED_FILES = 1000
# A larger archive is read over several requests.
ARCHIVE_SECONDS_AT_ONCE = 2.0

MOST_PICTURE_BYTES = 20 * MEGABYTE
MOST_PIXELS = 64_000_000


def megabytes(size: int) -> str:
    return f"{size // MEGABYTE} MB"


def paced(steps: Iterable[Step], seconds: float) -> Iterator[Step]:
    """Stop work that no count can bound, such as undos on a sheet with many faults.

    It counts this thread's own time, so a busy machine refuses nothing that an idle one reads.
    """
    deadline = thread_time() + seconds
    for step in steps:
        if thread_time() > deadline:
            raise Unreadable(f"The file holds more than can be checked in {seconds:.0f} seconds.")
        yield step
