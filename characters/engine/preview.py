"""This module says what some entries would cost, change and break, before they are written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from characters.engine.advancement import quote_all
from characters.engine.changes import Change, Changes, changes
from characters.engine.consequences import consequences
from characters.engine.entries import Entry
from characters.engine.possessions import Possession
from characters.engine.record import Record
from characters.engine.sheet import Sheet


@dataclass(frozen=True)
class Preview:
    """A preview is the price of a change, the reasons against it, and what it would do."""

    xp: int
    copper: int
    reasons: list[str]
    warnings: list[str]
    changes: Changes


def preview(
    record: Record, entries: Sequence[Entry], differences: Mapping[str, int] | None = None
) -> Preview:
    build, quotes = quote_all(record.build, entries)
    following = consequences(record.build, build, record.state, entries, differences)
    before = record.sheet
    after = Record(build, following.applied_to(record.state), record.persona).sheet
    found = changes(before, after)
    numbers = [*_pools(before, after), *_equipping(before, after), *found.numbers]
    return Preview(
        xp=sum(quote.xp for quote in quotes),
        copper=sum(quote.copper for quote in quotes),
        reasons=list(dict.fromkeys(r.message for quote in quotes for r in quote.reasons)),
        warnings=[warning for quote in quotes for warning in quote.warnings],
        changes=replace(found, numbers=numbers),
    )


def _pools(before: Sheet, after: Sheet) -> Iterator[Change]:
    """Show HP and IP apart from their maximums, unless they are full before and after."""
    old, new = before.vitals, after.vitals
    for name, left, maximums in (
        ("HP", (old.hp, new.hp), (old.max_hp.value, new.max_hp.value)),
        ("IP", (old.ip, new.ip), (old.max_ip.value, new.max_ip.value)),
    ):
        if left[0] != left[1] and left != maximums:
            yield Change(f"{name} now", str(left[0]), str(left[1]))


def _equipping(before: Sheet, after: Sheet) -> Iterator[Change]:
    had = {possession.id: possession for possession in before.gear}
    for now in after.gear:
        if (earlier := had.get(now.id)) and earlier.equipped != now.equipped:
            yield Change(now.item.piece, _where(earlier), _where(now))


def _where(possession: Possession) -> str:
    return "equipped" if possession.equipped else "stowed"
