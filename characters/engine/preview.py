"""What some entries would cost, change and break, before they are written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from characters.engine.advancement import quote_all
from characters.engine.changes import Changes, changes
from characters.engine.entries import Entry
from characters.engine.equipping import ready_new_gear
from characters.engine.record import Record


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
    return Preview(
        xp=sum(quote.xp for quote in quotes),
        copper=sum(quote.copper for quote in quotes),
        reasons=list(dict.fromkeys(r.message for quote in quotes for r in quote.reasons)),
        warnings=[warning for quote in quotes for warning in quote.warnings],
        changes=changes(record.sheet, after),
    )
