"""This module previews what other house rules, or another party's pack, would do to a character."""

from dataclasses import dataclass, replace

from characters.engine.build import Build
from characters.engine.changes import Change, Changes, changes
from characters.engine.entries import MOST_ENTRIES, Switch
from characters.engine.faults import added
from characters.engine.homebrew import not_on_offer, rules_change
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from rules.book import Rulebook
from rules.homebrew import Pack
from rules.switches import Switches

# The switches that act once, when a character is finished.
AT_CREATION = ("starting_xp", "extra_silver")
# A full history still has room for its party's changes of rules, so that it holds none of them up.
LONGEST_HISTORY = MOST_ENTRIES + 1000


@dataclass(frozen=True)
class JoiningPreview:
    """This is what a party's house rules and pack would do to a character. The lists name rules."""

    changes: Changes
    # What it has and the party has hidden or retired.
    not_on_offer: list[str]
    # Its own homebrew, which the party lacks or has in a version that would make it illegal.
    carried: list[str]

    @property
    def has_misfits(self) -> bool:
        return bool(self.changes.broken or self.not_on_offer or self.carried)


def switches_for(build: Build, wanted: Switches) -> Switches:
    """Return the wanted switches, but leave as they were those that act only at creation."""
    return replace(wanted, **{name: getattr(build.switches, name) for name in AT_CREATION})


def switching(record: Record, wanted: Switches) -> Changes:
    return _compared(record.sheet, _switched(record, wanted))


def joining_preview(
    record: Record, book: Rulebook, pack: Pack, wanted: Switches, *, is_draft: bool
) -> JoiningPreview:
    moved = rules_change(record, book, pack, is_draft=is_draft)
    after, carried = _switched(moved.after, wanted), moved.carried.rules
    gone = not_on_offer(moved.after)
    return JoiningPreview(
        _compared(record.sheet, after), [rule.name for rule in gone], [r.name for r in carried]
    )


def _switched(record: Record, wanted: Switches) -> Sheet:
    build = record.build.after(Switch(options=switches_for(record.build, wanted)))
    return replace(record, build=build).sheet


def _compared(before: Sheet, after: Sheet) -> Changes:
    found, could, can = changes(before, after), _requirements_met(before), _requirements_met(after)
    mended = added(after.faults, before.faults)
    faults = Change("Faults", str(len(before.faults)), str(len(after.faults)))
    return replace(
        found,
        numbers=[*found.numbers, *([faults] if mended else [])],
        gained=[*found.gained, *sorted(can - could)],
        lost=[*found.lost, *sorted(could - can)],
    )


def _requirements_met(sheet: Sheet) -> set[str]:
    gear = (p.item for p in sheet.gear if p.item.requirement and not p.unmet)
    return {f"the full use of their {item.name}" for item in gear}


# These names were released, and programs may use them.
Arrival = JoiningPreview
arrival = joining_preview
