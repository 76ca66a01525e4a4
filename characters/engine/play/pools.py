"""This module changes the pools: HP, IP and temporary HP.

Their limits swallow part of what is asked of them, so a change is not undone by its negative.
The later changes are replayed without it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from characters.engine.consequences import NewMaximum
from characters.engine.state import HP_LOST, IP_LOST, TEMPORARY_HP, Differences, State

COUNTERS = (HP_LOST, IP_LOST, TEMPORARY_HP)


@dataclass(frozen=True)
class PoolAdjustment:
    """An adjustment is what a move asked of a pool, before any limit.

    Damage takes temporary HP first.
    """

    what: Literal["hp", "ip", "damage", "temporary-hp", "temporary-hp-at-least"]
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
            case "hp":
                # Healing starts from 0, however far past it the damage went.
                lost = min(hp_lost, self.most) if self.amount > 0 else hp_lost
                return {HP_LOST: max(lost - self.amount, 0)}
            case "ip":
                had = min(ip_lost, self.most)
                lost = self._within(had - self.amount)
                return {IP_LOST: lost} if lost != had else {}
            case "temporary-hp":
                return {TEMPORARY_HP: self._within(temporary + self.amount)}
            case "temporary-hp-at-least":
                return {TEMPORARY_HP: self._within(max(temporary, self.amount))}

    def _within(self, value: int) -> int:
        return max(min(value, self.most), 0)


@dataclass(frozen=True)
class PoolChange:
    """A pool change is what one action did to the pools. HP set by hand has no shifts."""

    differences: Mapping[str, int]
    shifts: tuple[PoolAdjustment | NewMaximum, ...]
    # An undo and what it undid are both void.
    void: bool
    # Every move up to this one that has been undone was undone by now, but for the one in hand.
    settled: bool = False


def replay(changes: Iterable[PoolChange], max_hp: int) -> dict[str, int]:
    """Return the pools' counters, had the void changes of a whole log never been made."""
    written = replayed = State()
    for change in changes:
        if not change.void:
            replayed = _replayed(change, written, replayed, max_hp)
        written = written.after(change.differences)
    return {name: max(replayed[name], 0) for name in COUNTERS}


def correction(changes: Iterable[PoolChange], max_hp: int, start: State) -> Differences:
    """Return the differences that take the void changes out of pools that began at `start`.

    It reads no further once a limit has swallowed them, as when HP has been full since.
    """
    written = replayed = start
    for change in changes:
        if not change.void:
            replayed = _replayed(change, written, replayed, max_hp)
        written = written.after(change.differences)
        if change.settled and written == replayed:
            return {}
    return written.differences_to({name: max(replayed[name], 0) for name in COUNTERS})


def _replayed(change: PoolChange, written: State, replayed: State, max_hp: int) -> State:
    shifts = change.shifts
    if not shifts:
        differences = dict(change.differences)
        if lost := differences.pop(HP_LOST, 0):
            # HP that was set from below 0 rose by less than its counter fell.
            healed = max(-lost - max(written[HP_LOST] - max_hp, 0), 0)
            shifts = (PoolAdjustment("hp", healed if lost < 0 else -lost, max_hp),)
        replayed = replayed.after(differences)
    for shift in shifts:
        replayed = shift.applied_to(replayed)
    return replayed


# These names were released, and programs may use them.
Shift = PoolAdjustment
