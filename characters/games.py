"""This module lists, reads, writes and copies characters of either game.

Pages use `views.by_game`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import IO, Any, Generic, TypeVar

from django.db import transaction

from characters.engine.choices import NAME_LENGTH
from characters.engine.transcribing.catching_up import is_transcribed
from characters.files.archives import BIN, write_archive
from characters.files.attachments import NoAttachment
from characters.files.decoding import Decoded, decode
from characters.files.dossier import BaseBundle
from characters.files.eda import reading, summary, text, writing
from characters.files.eda.dossier import CharacterBundle, bundle_of
from characters.files.eda.transcribing import read_filled_sheet
from characters.files.tidying import format_of
from characters.files.writing import file_name
from characters.marrow import printing as marrow_printing
from characters.marrow import queries as marrow_queries
from characters.marrow.files import dossier as marrow_dossier
from characters.marrow.files import reading as marrow_reading
from characters.marrow.files import writing as marrow_writing
from characters.marrow.operations import building as marrow_building
from characters.marrow.operations.updating import MarrowUpdater
from characters.models import Character
from characters.operations import storing
from characters.operations.acting import Intent, Refusal
from characters.operations.catching_up import SheetUpdater
from characters.operations.merging import EdaUpdater
from characters.operations.updater import Updater
from characters.printing.binding import Document
from characters.printing.eda.documents import character_document
from characters.printing.eda.options import EdaOptions
from characters.queries.records import records_of
from rules.book import Rulebook

Bundle = TypeVar("Bundle", bound=BaseBundle)

_COPY = " (copy)"


@dataclass(frozen=True, kw_only=True)
class Game(Generic[Bundle]):
    """A game is the set of functions by which its characters are loaded, stored and filed."""

    sheets_of: Callable[[list[Character]], Mapping[str, object]]
    dossier_of: Callable[[Character], Bundle]
    store: Callable[[Intent, Bundle], Character]
    read: Callable[[Decoded, Rulebook], Bundle]
    write: Callable[[Bundle], bytes]
    # For the command line.
    summary: Callable[[Bundle], dict[str, Any]]
    text: Callable[[Bundle], str]
    pages: Callable[[Bundle, EdaOptions], Document]


# By the name under which a Character has the game's part.
GAMES: dict[str, Game[Any]] = {
    "eda": Game[CharacterBundle](
        sheets_of=lambda characters: {pk: r.sheet for pk, r in records_of(characters).items()},
        dossier_of=bundle_of,
        store=storing.store_bundle,
        read=reading.read_document,
        write=writing.write_character,
        summary=lambda bundle: summary.summary_of(bundle.record.sheet),
        text=lambda bundle: text.as_text(bundle.record.sheet),
        pages=lambda bundle, options: character_document(bundle, options, with_file=True),
    ),
    "marrow": Game[marrow_dossier.CharacterBundle](
        sheets_of=marrow_queries.sheets_of,
        dossier_of=marrow_dossier.bundle_of,
        store=marrow_building.store_bundle,
        read=lambda document, _: marrow_reading.read_document(document),
        write=marrow_writing.write_character,
        summary=lambda bundle: marrow_writing.summary_of(bundle.sheet),
        text=lambda bundle: marrow_writing.as_text(bundle.sheet),
        pages=lambda bundle, options: marrow_printing.document(bundle, options, with_file=True),
    ),
}
UPDATERS: dict[str, type[Updater[Any]]] = {"eda": EdaUpdater, "marrow": MarrowUpdater}


def updater_for(bundle: BaseBundle) -> type[Updater[Any]]:
    """A fillable PDF of ours counts from the character that it printed, whatever their history."""
    is_sheet = isinstance(bundle, CharacterBundle) and is_transcribed(bundle.record.build)
    return SheetUpdater if is_sheet and not bundle.printing else UPDATERS[bundle.game]


def sheets_of(characters: list[Character]) -> dict[str, object]:
    """Return each character's sheet by id, whichever game it belongs to."""
    sheets: dict[str, object] = {}
    for name, game in GAMES.items():
        if own := [character for character in characters if character.game == name]:
            sheets |= game.sheets_of(own)
    return sheets


def read_any(data: bytes, book: Rulebook) -> BaseBundle:
    """A file of no known game goes to Eda's reader, which says what is wrong with it."""
    try:
        document = decode(data)
    except NoAttachment:
        return read_filled_sheet(data, book)
    game = GAMES.get(format_of(document).removesuffix("-character"), GAMES["eda"])
    bundle: BaseBundle = game.read(document, book)
    return bundle


def file_of(character: Character, *, journal: bool = True) -> tuple[str, bytes]:
    """Return the name and the content of a character's file."""
    game = GAMES[character.game]
    bundle = game.dossier_of(character)
    content = game.write(bundle if journal else replace(bundle, journal=()))
    return file_name(character.name, character.game), content


def export_all(characters: Iterable[Character], to: IO[bytes]) -> None:
    """Write a zip archive that has each character's own file."""
    files = ((BIN if c.binned_at else "", *file_of(c)) for c in characters)
    write_archive(((folder + name, content) for folder, name, content in files), to)


@transaction.atomic
def import_bundles(intent: Intent, dossiers: Mapping[int, BaseBundle]) -> list[Character]:
    """Store all or none. Each one's place in the upload is part of its idempotency key."""
    if not dossiers:
        raise Refusal("Tick at least one character to import.")
    return [
        GAMES[bundle.game].store(intent.step(str(place)), bundle)
        for place, bundle in dossiers.items()
    ]


def copy_character(character: Character, intent: Intent) -> Character:
    """Store a copy that is neither retired nor in a party."""
    game = GAMES[character.game]
    bundle: BaseBundle = game.dossier_of(character)
    name = bundle.given_name and bundle.given_name[: NAME_LENGTH - len(_COPY)] + _COPY
    return game.store(intent, replace(bundle.renamed(name), retired=False))


# These names were released, and programs may use them.
import_dossiers = import_bundles
