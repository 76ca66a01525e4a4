"""What some entries would cost, change and break, before they are written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from characters.engine.advancement import quote_all
from characters.engine.changes import Change, Changes, changes
from characters.engine.entries import Entry
from characters.engine.equipping import ready_new_gear
from characters.engine.record import Record
from characters.engine.state import HP_LOST


@dataclass(frozen=True)
class Preview:
    xp: int
    copper: int
    reasons: list[str]
    warnings: list[str]
    changes: Changes


def preview(
    record: Record, entries: Sequence[Entry], differences: Mapping[str, int] | None = None
) -> Preview:
    build, quotes = quote_all(record.build, entries)
    state = record.state.after(differences or {})
    state = state.after(ready_new_gear(record.build, build, state, entries))
    after = Record(build, state, record.persona).sheet
    found = changes(record.sheet, after)
    if state[HP_LOST] != record.state[HP_LOST]:
        wounds = Change("HP now", str(record.sheet.vitals.hp), str(after.vitals.hp))
        found = replace(found, numbers=[wounds, *found.numbers])
    return Preview(
        xp=sum(quote.xp for quote in quotes),
        copper=sum(quote.copper for quote in quotes),
        reasons=list(dict.fromkeys(r.message for quote in quotes for r in quote.reasons)),
        warnings=[warning for quote in quotes for warning in quote.warnings],
        changes=found,
    )
