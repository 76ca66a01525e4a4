"""Progress clocks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from characters.engine.play.moves import NotNow
from characters.engine.table.calls import Call, Table, bookkeeping
from characters.engine.table.scene import Clock, Scene


@dataclass(frozen=True)
class Dial:
    """A clock, with the one that it is linked to."""

    clock: Clock
    after: Clock | None

    @property
    def is_waiting(self) -> bool:
        return bool(self.after and not self.after.is_full)


def dials(scene: Scene, *, with_secrets: bool) -> list[Dial]:
    """To a player, a clock that follows a secret one follows none."""
    clocks = {c.id: c for c in scene.all(Clock) if with_secrets or not c.secret}
    return [Dial(c, clocks.get(c.after) if c.after else None) for c in clocks.values()]


def add(table: Table, clock: Clock) -> Call:
    return bookkeeping(clock.name, "Clock added", table.scene.numbered([clock]))


def fill(table: Table, clock_id: int, segments: int) -> Call:
    clock = table.scene.find(Clock, clock_id)
    first = table.scene.get(clock.after)
    if segments > 0 and isinstance(first, Clock) and not first.is_full:
        raise NotNow(f"{clock.name} begins when {first.name} is full.")
    filled = _within(clock, clock.filled + segments)
    if filled == clock:
        raise NotNow(f"{clock.name} is {'full' if segments > 0 else 'empty'} already.")
    return _told(filled)


def edit(table: Table, clock_id: int, changes: Mapping[str, Any]) -> Call:
    """By hand, a linked clock can be filled before its time."""
    before = table.scene.find(Clock, clock_id)
    after = replace(before, **changes)
    if after == before:
        raise NotNow("Nothing was changed.")
    return _told(_within(after, after.filled))


def _within(clock: Clock, filled: int) -> Clock:
    return replace(clock, filled=max(min(filled, clock.segments), 0))


def _told(clock: Clock) -> Call:
    upshot = "Full" if clock.is_full else f"{clock.filled} of {clock.segments}"
    return bookkeeping(clock.name, upshot, {clock.id: clock})
