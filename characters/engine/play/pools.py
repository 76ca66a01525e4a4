"""This module changes the pools: HP, IP and temporary HP.

Their limits swallow part of what is asked of them, so a change is not undone by its negative.
The later changes are replayed without it. So they are for any other counter, which a later move
may have set outright.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from characters.engine.ailments import FRIGHTENED
from characters.engine.consequences import NewMaximum
from characters.engine.state import HP_LOST, IP_LOST, TEMPORARY_HP, Differences, State, counter

COUNTERS = (HP_LOST, IP_LOST, TEMPORARY_HP)
# It comes and goes with IP, and so is replayed with the pools.
FEAR = counter("condition", FRIGHTENED)
WITH_THE_POOLS = (*COUNTERS, FEAR)


@dataclass(frozen=True)
class PoolAdjustment:
    """An adjustment is what a move asked of a pool, before any limit.

    Damage takes temporary HP first.
    """

    what: Literal["hp", "ip", "damage", "damage-undone", "temporary-hp", "temporary-hp-at-least"]
    amount: int
    # The pool's maximum at the time.
    most: int

    def applied_to(self, state: State) -> State:
        return state.after(state.differences_to(self._values(state)))

    def _values(self, state: State) -> dict[str, int]:
        hp_lost, ip_lost, temporary = (max(state[name], 0) for name in COUNTERS)
        match self.what:
            case "damage":
                soaked = min(self.amount, temporary)
                return {TEMPORARY_HP: temporary - soaked, HP_LOST: hp_lost + self.amount - soaked}
            case "damage-undone":
                return {HP_LOST: max(hp_lost - self.amount, 0)}
            case "hp":
                # Healing starts from 0, however far past it the damage went.
                lost = min(hp_lost, self.most) if self.amount > 0 else hp_lost
                return {HP_LOST: max(lost - self.amount, 0)}
            case "ip":
                had = min(ip_lost, self.most)
                lost = self._within(had - self.amount)
                fear = {FEAR: int(lost > 0)} if lost in (0, self.most) else {}
                return {IP_LOST: lost, **fear} if lost != had else {}
            case "temporary-hp":
                return {TEMPORARY_HP: self._within(temporary + self.amount)}
            case "temporary-hp-at-least":
                return {TEMPORARY_HP: self._within(max(temporary, self.amount))}

    def _within(self, value: int) -> int:
        return max(min(value, self.most), 0)


@dataclass(frozen=True)
class PoolChange:
    """A pool change is what one action did to some counters. HP set by hand has no shifts."""

    differences: Mapping[str, int]
    shifts: tuple[PoolAdjustment | NewMaximum, ...]
    # An undo and what it undid are both void.
    void: bool
    # Every move up to this one that has been undone was undone by now, but for the one in hand.
    settled: bool = False
    assigned: tuple[tuple[str, int], ...] = ()


def replay(changes: Iterable[PoolChange], max_hp: int) -> dict[str, int]:
    """Return the pools' counters, had the void changes of a whole log never been made."""
    replayed = replayed_state(changes, max_hp)
    return {name: max(replayed[name], 0) for name in COUNTERS}


def replayed_state(changes: Iterable[PoolChange], max_hp: int) -> State:
    written = replayed = State()
    for change in changes:
        if not change.void:
            replayed = _replayed(change, written, replayed, max_hp)
        written = written.after(change.differences)
    return replayed


def correction(
    changes: Iterable[PoolChange], max_hp: int, start: State, names: Collection[str] = COUNTERS
) -> Differences:
    """Return the differences that take the void changes out of counters that began at `start`.

    It reads no further once a limit has swallowed them, as when HP has been full since.
    """
    written = replayed = start
    for change in changes:
        if not change.void:
            replayed = _replayed(change, written, replayed, max_hp)
        written = written.after(change.differences)
        if change.settled and all(written[name] == replayed[name] for name in names):
            return {}
    wanted = {n: max(replayed[n], 0) if n in COUNTERS else replayed[n] for n in names}
    return written.differences_to(wanted)


def _replayed(change: PoolChange, written: State, replayed: State, max_hp: int) -> State:
    shifts, differences = change.shifts, dict(change.differences)
    pools = {name: differences.pop(name) for name in COUNTERS if name in differences}
    if any(isinstance(shift, PoolAdjustment) and shift.what == "ip" for shift in shifts):
        differences.pop(FEAR, None)
    if not shifts:
        if lost := pools.pop(HP_LOST, 0):
            # HP that was set from below 0 rose by less than its counter fell.
            healed = max(-lost - max(written[HP_LOST] - max_hp, 0), 0)
            shifts = (PoolAdjustment("hp", healed if lost < 0 else -lost, max_hp),)
        replayed = replayed.after(pools)
    for shift in shifts:
        replayed = shift.applied_to(replayed)
    # A counter goes below 0 only as far as it did, as Reactions do by a gift.
    others = {
        name: max(replayed[name] + amount, min(written[name] + amount, 0))
        for name, amount in differences.items()
    }
    return replayed.after(replayed.differences_to(others | dict(change.assigned)))


# These names were released, and programs may use them.
Shift = PoolAdjustment
