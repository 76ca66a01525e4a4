"""A character file named on the command line."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from django.core.management import CommandError

from characters.files.decoding import read_path
from characters.files.dossier import AnyDossier
from characters.files.errors import Unreadable
from characters.files.text import printable
from rules.book import Rulebook
from rules.loading import read_fixtures

Kind = TypeVar("Kind", bound=AnyDossier)

ILLEGAL = 1
UNREADABLE = 2

_book = cache(read_fixtures)


def read_argument(argument: str, read: Callable[[bytes, Rulebook], Kind]) -> Kind:
    """Read a character file or one of our PDFs under the book, with no database."""
    return read(read_path(Path(argument)), _book())


def character_argument(argument: str, read: Callable[[bytes, Rulebook], Kind]) -> Kind:
    """The character, legal or not, or else one line of error and exit code 2."""
    try:
        return read_argument(argument, read)
    except Unreadable as error:
        raise CommandError(printable(f"{argument}: {error}"), returncode=UNREADABLE) from error
