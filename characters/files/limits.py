"""How much a file may hold. Each limit is far above real use, and docs/files.md states it."""

MEGABYTE = 1_000_000

MOST_FILE_BYTES = 20 * MEGABYTE
MOST_DEPTH = 20
MOST_VALUES = 500_000
MOST_DIGITS = 30

MOST_ARCHIVE_BYTES = 100 * MEGABYTE
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_ARCHIVED_FILES = 1000

MOST_PICTURE_BYTES = 20 * MEGABYTE
MOST_PIXELS = 64_000_000


def megabytes(size: int) -> str:
    return f"{size // MEGABYTE} MB"
