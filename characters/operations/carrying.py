"""The homebrew that an Eda character takes from one table to the next."""

from characters.engine.homebrew import going_with, passage
from characters.engine.possessions import definition
from characters.models import Character
from characters.queries.records import record_of
from rules.homebrew import Homebrew
from rules.packs import HOMEBREW, as_json, edition_of


def pack_for(character: Character, party_id: str | None) -> None:
    """Call it on a locked character, just before it goes to this party, or to none."""
    edition, record = edition_of(party_id), record_of(character)
    moved = passage(record, edition.book, edition.pack, is_draft=character.is_draft)
    carry(character, moved.carried)


def pass_on(giver: Character, receiver: Character, possession: str) -> None:
    """Call it in a locked party, just before the one gives this to the other."""
    build = record_of(giver).build
    if item := definition(build, possession):
        lacking = going_with(item, build.book, record_of(receiver).build.book)
        own = HOMEBREW.validate_python(receiver.eda.homebrew)
        carry(receiver, Homebrew.of([*own.rules, *lacking]))


def carry(character: Character, homebrew: Homebrew) -> None:
    if (carried := as_json(homebrew)) != character.eda.homebrew:
        character.eda.homebrew = carried
        character.eda.save(update_fields=["homebrew"])
