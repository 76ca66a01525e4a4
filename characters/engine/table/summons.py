"""This module counts down the days of the creatures that were summoned for a time."""

from dataclasses import replace

from characters.engine.state import SUMMONED_FOR
from characters.engine.table.calls import GmAction
from characters.engine.table.scene import Enemy, Scene


def with_days_passed(rest: GmAction, scene: Scene, days: int) -> GmAction:
    """Return the party's rest, with these days taken off each summoned creature's stay."""
    summoned = [each for each in scene.all(Enemy) if each.state[SUMMONED_FOR] > 0]
    gone = [each for each in summoned if each.state[SUMMONED_FOR] <= days]
    pieces = {
        each.id: None if each in gone else each.with_state(each.state.after({SUMMONED_FOR: -days}))
        for each in summoned
    }
    seen = (each for each in gone if each.side == "party" and not each.secret)
    lines = tuple(f"{each.name} is gone: its time is up." for each in seen)
    return replace(rest, pieces=pieces, report=replace(rest.report, lines=lines))
