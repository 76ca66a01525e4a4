"""This module lists, reads, writes and copies characters of either game.

Pages use `views.by_game`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import IO, Any, Generic, TypeVar

from django.db import transaction

from characters.engine.choices import NAME_LENGTH
from characters.files.archives import BIN, write_archive
from characters.files.decoding import Decoded, decode
from characters.files.dossier import AnyDossier
from characters.files.eda import reading, summary, text, writing
from characters.files.eda.dossier import Dossier, dossier_of
from characters.files.tidying import format_of
from characters.files.writing import file_name
from characters.marrow import printing as marrow_printing
from characters.marrow import queries as marrow_queries
from characters.marrow.files import dossier as marrow_dossier
from characters.marrow.files import reading as marrow_reading
from characters.marrow.files import writing as marrow_writing
from characters.marrow.operations import building as marrow_building
from characters.models import Character
from characters.operations import storing
from characters.operations.acting import Intent, Refusal
from characters.printing.binding import Document
from characters.printing.eda.documents import character_document
from characters.printing.eda.options import EdaOptions
from characters.queries.records import records_of
from rules.book import Rulebook

OwnDossier = TypeVar("OwnDossier", bound=AnyDossier)

_COPY = " (copy)"


@dataclass(frozen=True, kw_only=True)
class Game(Generic[OwnDossier]):
    """A game is the set of functions by which its characters are loaded, stored and filed."""

    sheets_of: Callable[[list[Character]], Mapping[str, object]]
    dossier_of: Callable[[Character], OwnDossier]
    store: Callable[[Intent, OwnDossier], Character]
    read: Callable[[Decoded, Rulebook], OwnDossier]
    write: Callable[[OwnDossier], bytes]
    # For the command line.
    summary: Callable[[OwnDossier], dict[str, Any]]
    text: Callable[[OwnDossier], str]
    pages: Callable[[OwnDossier, EdaOptions], Document]


# By the name under which a Character has the game's part.
GAMES: dict[str, Game[Any]] = {
    "eda": Game[Dossier](
        sheets_of=lambda characters: {pk: r.sheet for pk, r in records_of(characters).items()},
        dossier_of=dossier_of,
        store=storing.store_dossier,
        read=reading.read_document,
        write=writing.write_character,
        summary=lambda dossier: summary.summary_of(dossier.record.sheet),
        text=lambda dossier: text.as_text(dossier.record.sheet),
        pages=lambda dossier, options: character_document(dossier, options, with_file=True),
    ),
    "marrow": Game[marrow_dossier.Dossier](
        sheets_of=marrow_queries.sheets_of,
        dossier_of=marrow_dossier.dossier_of,
        store=marrow_building.store_dossier,
        read=lambda document, _: marrow_reading.read_document(document),
        write=marrow_writing.write_character,
        summary=lambda dossier: marrow_writing.summary_of(dossier.sheet),
        text=lambda dossier: marrow_writing.as_text(dossier.sheet),
        pages=lambda dossier, options: marrow_printing.document(dossier, options, with_file=True),
    ),
}


def sheets_of(characters: list[Character]) -> dict[str, object]:
    """Return each character's sheet by id, whichever game it belongs to."""
    sheets: dict[str, object] = {}
    for name, game in GAMES.items():
        if own := [character for character in characters if character.game == name]:
            sheets |= game.sheets_of(own)
    return sheets


def read_any(data: bytes, book: Rulebook) -> AnyDossier:
    """A file of no known game goes to Eda's reader, which says what is wrong with it."""
    document = decode(data)
    game = GAMES.get(format_of(document).removesuffix("-character"), GAMES["eda"])
    dossier: AnyDossier = game.read(document, book)
    return dossier


def file_of(character: Character, *, journal: bool = True) -> tuple[str, bytes]:
    """The name and the content of its character file."""
    game = GAMES[character.game]
    dossier = game.dossier_of(character)
    content = game.write(dossier if journal else replace(dossier, journal=()))
    return file_name(character.name, character.game), content


def export_all(characters: Iterable[Character], to: IO[bytes]) -> None:
    """A zip archive with each one's own file."""
    files = ((BIN if c.binned_at else "", *file_of(c)) for c in characters)
    write_archive(((folder + name, content) for folder, name, content in files), to)


@transaction.atomic
def import_dossiers(intent: Intent, dossiers: Mapping[int, AnyDossier]) -> list[Character]:
    """Store all or none. Each one's place in the upload is part of its idempotency key."""
    if not dossiers:
        raise Refusal("Tick at least one character to import.")
    return [
        GAMES[dossier.game].store(intent.step(str(place)), dossier)
        for place, dossier in dossiers.items()
    ]


def copy_character(character: Character, intent: Intent) -> Character:
    """Store a copy that is neither retired nor in a party."""
    game = GAMES[character.game]
    dossier: AnyDossier = game.dossier_of(character)
    name = dossier.given_name and dossier.given_name[: NAME_LENGTH - len(_COPY)] + _COPY
    return game.store(intent, replace(dossier.renamed(name), retired=False))
