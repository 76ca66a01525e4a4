"""This module works out what a change to a character does to the state of play.

A preview and the write itself both ask it, so the two cannot disagree.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from characters.engine.build import Build
from characters.engine.entries import Entry
from characters.engine.equipping import ready_new_gear
from characters.engine.influences import Influences
from characters.engine.lines import attribute_lines
from characters.engine.possessions import possessions
from characters.engine.state import HP_LOST, IP_LOST, Differences, State
from characters.engine.vitals import vitals


@dataclass(frozen=True)
class NewMaximum:
    """A new maximum moves HP or IP with it, but never from 0 and never below 1."""

    # The counter of what is lost.
    counter: str
    old: int
    new: int

    def correction(self, state: State) -> int:
        # A maximum of 0 says nothing of whether its owner was down, and hides no loss for good.
        if not (self.old and self.new):
            return 0
        lost = state[self.counter]
        return (max(lost, self.new) if lost >= self.old else min(lost, self.new - 1)) - lost

    def applied_to(self, state: State) -> State:
        return state.after({self.counter: self.correction(state)})


@dataclass(frozen=True)
class Consequences:
    """Consequences are differences to the state, and the new maximums that then correct it."""

    differences: Differences
    maximums: list[NewMaximum]

    def applied_to(self, state: State) -> State:
        state = state.after(self.differences)
        for maximum in self.maximums:
            state = maximum.applied_to(state)
        return state


def consequences(
    before: Build,
    after: Build,
    state: State,
    entries: Sequence[Entry] = (),
    differences: Mapping[str, int] | None = None,
) -> Consequences:
    """Return all that happens to `state` with these entries and differences."""
    moved, moves = state.after(differences or {}), dict(differences or {})
    gear = ready_new_gear(before, after, moved, entries)
    moves |= {name: moves.get(name, 0) + amount for name, amount in gear.items()}
    moved = moved.after(gear)
    if after is before and moves.keys() <= {HP_LOST, IP_LOST}:
        return Consequences(moves, [])
    return Consequences(moves, new_maximums(before, state, after, moved))


def new_maximums(before: Build, state: State, after: Build, moved: State) -> list[NewMaximum]:
    """Return the changes of maximum that call for a correction to the state `moved`."""
    if moved[HP_LOST] <= 0 and moved[IP_LOST] <= 0:
        return []
    old, new = _maximums(before, state), _maximums(after, moved)
    changed = (NewMaximum(name, old[name], new[name]) for name in old)
    return [maximum for maximum in changed if maximum.correction(moved)]


def _maximums(build: Build, state: State) -> dict[str, int]:
    influences = Influences(build, state, possessions(build, state))
    found = vitals(influences, attribute_lines(build, influences), state)
    return {HP_LOST: found.max_hp.value, IP_LOST: found.max_ip.value}
