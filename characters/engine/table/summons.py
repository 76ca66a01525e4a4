"""This module counts down the days of the creatures that were summoned for a time."""

from dataclasses import replace

from characters.engine.state import SUMMONED_FOR
from characters.engine.table.calls import GmAction
from characters.engine.table.scene import Enemy, Pieces, Scene


def days_passed(scene: Scene, days: int, master: str = "") -> tuple[Pieces, tuple[str, ...]]:
    """Take days off the stay of each summoned creature, or each of one master's. Say who goes."""
    summoned = [
        each
        for each in scene.all(Enemy)
        if each.state[SUMMONED_FOR] > 0 and master in ("", each.master)
    ]
    gone = [each for each in summoned if each.state[SUMMONED_FOR] <= days]
    pieces = {
        each.id: None if each in gone else each.with_state(each.state.after({SUMMONED_FOR: -days}))
        for each in summoned
    }
    seen = (each for each in gone if each.side == "party" and not each.secret)
    return pieces, tuple(f"{each.name} is gone: its time is up." for each in seen)


def with_days_passed(rest: GmAction, scene: Scene, days: int) -> GmAction:
    """Return the party's rest, with these days taken off each summoned creature's stay."""
    pieces, lines = days_passed(scene, days)
    return replace(rest, pieces=pieces, report=replace(rest.report, lines=lines))
