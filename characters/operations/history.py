"""These operations add to a finished character's history, and change what is equipped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from characters.engine import equipping
from characters.engine.build import Build
from characters.engine.entries import Entry
from characters.engine.possessions import possessions
from characters.engine.quotes import Quote
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.ledger import ledger_of


@dataclass(frozen=True)
class WrittenEntries:
    """These are the entries that were just written, with their prices and the resulting build."""

    quotes: list[Quote]
    # With these entries at the end of its history.
    build: Build


def record_entries(
    character: Character,
    intent: Intent,
    entries: Sequence[Entry],
    differences: Mapping[str, int] | None = None,
) -> WrittenEntries:
    """Judge and write history entries, with any change of state that goes with them."""
    with ledger_of(character, intent) as ledger:
        quotes = ledger.append(*entries, differences=differences)
    return WrittenEntries(quotes, ledger.build)


def set_equipped(character: Character, intent: Intent, possession: str, *, on: bool) -> None:
    with ledger_of(character, intent) as ledger:
        build, state = ledger.build, ledger.state
        owned = next((p for p in possessions(build, state) if p.id == possession), None)
        if not owned:
            raise Refusal(f"{ledger.character} no longer has that.")
        if not owned.item.can_equip:
            raise Refusal(f"{owned.item.name} is carried, not worn or wielded.")
        change = equipping.equip if on else equipping.unequip
        ledger.move(change(build, state, possession))


# These names were released, and programs may use them.
Written = WrittenEntries
