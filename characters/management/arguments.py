"""A character file named on the command line."""

from functools import cache
from pathlib import Path

from django.core.management import CommandError

from characters.files.decoding import read_path
from characters.files.dossier import Dossier
from characters.files.errors import Unreadable
from characters.files.reading import read_character
from characters.files.text import printable
from rules.loading import read_fixtures

ILLEGAL = 1
UNREADABLE = 2

_book = cache(read_fixtures)


def read_argument(argument: str) -> Dossier:
    """Read a character file or one of our PDFs under the book, with no database."""
    return read_character(read_path(Path(argument)), _book())


def character_argument(argument: str) -> Dossier:
    """The character, legal or not, or else one line of error and exit code 2."""
    try:
        return read_argument(argument)
    except Unreadable as error:
        raise CommandError(printable(f"{argument}: {error}"), returncode=UNREADABLE) from error
