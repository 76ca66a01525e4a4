"""What other switches would do to a character."""

from dataclasses import replace

from characters.engine.build import Build
from characters.engine.changes import Change, Changes, changes
from characters.engine.entries import Switch
from characters.engine.faults import added
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from rules.switches import Switches

# The switches that act once, when a character is finished.
AT_CREATION = ("starting_xp", "extra_silver")


def switches_for(build: Build, wanted: Switches) -> Switches:
    """A finished character goes on naming what it really set out with."""
    return replace(wanted, **{name: getattr(build.switches, name) for name in AT_CREATION})


def switching(record: Record, wanted: Switches) -> Changes:
    build = record.build.after(Switch(options=switches_for(record.build, wanted)))
    before, after = record.sheet, replace(record, build=build).sheet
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
