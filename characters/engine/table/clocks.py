"""These actions add, fill and edit progress clocks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from characters.engine.play.moves import IllegalMove, Throw
from characters.engine.table.calls import GmAction, Table, secret_action
from characters.engine.table.scene import Clock, Pieces, Scene

# The segments that a roll fills. The book gives a critical 2 or 3, and a failure 1 or 2.
_SEGMENTS_FOR = {"critical": 2, "success": 1, "failure": 1, "fumble": 2}


@dataclass(frozen=True)
class LinkedClock:
    """A linked clock is a clock together with the one that it begins after, if any."""

    clock: Clock
    after: Clock | None

    @property
    def is_waiting(self) -> bool:
        return bool(self.after and not self.after.is_full)


def visible_clocks(scene: Scene, *, with_secrets: bool) -> list[LinkedClock]:
    """Return the clocks to show. To a player, one that follows a secret clock follows none."""
    clocks = {c.id: c for c in scene.all(Clock) if with_secrets or not c.secret}
    return [LinkedClock(c, clocks.get(c.after) if c.after else None) for c in clocks.values()]


def add(table: Table, clock: Clock) -> GmAction:
    return secret_action(clock.name, "Clock added", table.scene.numbered([clock]))


def fill(table: Table, clock_id: int, segments: int) -> GmAction:
    clock = table.scene.find(Clock, clock_id)
    first = table.scene.get(clock.after)
    if segments > 0 and isinstance(first, Clock) and not first.is_full:
        raise IllegalMove(f"{clock.name} begins when {first.name} is full.")
    filled = _within(clock, clock.filled + segments)
    if filled == clock:
        raise IllegalMove(f"{clock.name} is {'full' if segments > 0 else 'empty'} already.")
    return _changed(filled)


def filled_by(table: Table, throw: Throw, clock: int | None, danger: int | None) -> Pieces:
    """Return the clock that a roll fills: the first if it succeeds, and the other if it fails."""
    found = table.scene.get(clock if throw.succeeded else danger)
    if not (isinstance(found, Clock) and throw.outcome):
        return {}
    if isinstance(first := table.scene.get(found.after), Clock) and not first.is_full:
        return {}
    return {found.id: _within(found, found.filled + _SEGMENTS_FOR[throw.outcome])}


def edit(table: Table, clock_id: int, changes: Mapping[str, Any]) -> GmAction:
    """By hand, a linked clock can be filled before its time."""
    before = table.scene.find(Clock, clock_id)
    after = replace(before, **changes)
    if after == before:
        raise IllegalMove("Nothing was changed.")
    return _changed(_within(after, after.filled))


def _within(clock: Clock, filled: int) -> Clock:
    return replace(clock, filled=max(min(filled, clock.segments), 0))


def _changed(clock: Clock) -> GmAction:
    upshot = "Full" if clock.is_full else f"{clock.filled} of {clock.segments}"
    return secret_action(clock.name, upshot, {clock.id: clock})


# These names were released, and programs may use them.
Dial = LinkedClock
dials = visible_clocks
