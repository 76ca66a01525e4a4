"""What other switches would do to a character."""

from dataclasses import replace

from characters.engine.build import Build
from characters.engine.changes import Changes, changes
from characters.engine.entries import Switch
from characters.engine.record import Record
from rules.switches import Switches

# The switches that act once, when a character is finished.
AT_CREATION = ("starting_xp", "extra_silver")


def switches_for(build: Build, wanted: Switches) -> Switches:
    """A finished character goes on naming what it really set out with."""
    return replace(wanted, **{name: getattr(build.switches, name) for name in AT_CREATION})


def switching(record: Record, wanted: Switches) -> Changes:
    build = record.build.after(Switch(options=switches_for(record.build, wanted)))
    return changes(record.sheet, replace(record, build=build).sheet)
