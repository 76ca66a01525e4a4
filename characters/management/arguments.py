"""This module reads the files that are named on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.core.management import CommandError

from characters.files.decoding import read_path
from characters.files.dossier import BaseBundle
from characters.files.eda.fights import Script, read_fight
from characters.files.errors import Unreadable
from characters.files.night import with_fields, with_typed_changes
from characters.files.terminal import printable
from characters.games import UPDATERS, read_any
from rules.loading import read_fixtures

ILLEGAL = 1
UNREADABLE = 2

_book = cache(read_fixtures)


def read_argument(argument: str) -> BaseBundle:
    """Read a character file or a PDF under the book, with no database.

    What was typed in our own PDF is applied, and its notices say what that was.
    """
    data = read_path(Path(argument))
    bundle = with_fields(read_any(data, _book()), data)
    played: BaseBundle = with_typed_changes(UPDATERS[bundle.game].reader, bundle)
    return played


def character_argument(argument: str) -> BaseBundle:
    """Read the character, legal or not, or else exit with code 2 and one line of error."""
    with exiting_on(Unreadable, argument):
        return read_argument(argument)


def fight_argument(argument: str) -> Script:
    """Read the fight file, or else exit with code 2 and one line of error."""
    with exiting_on(Unreadable, argument):
        return read_fight(read_path(Path(argument)), _book())


@contextmanager
def exiting_on(fault: type[Exception], argument: str) -> Iterator[None]:
    try:
        yield
    except fault as error:
        raise CommandError(printable(f"{argument}: {error}"), returncode=UNREADABLE) from error
