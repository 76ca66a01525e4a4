"""This module builds a move, keeping its changes and its report's lines in step."""

from collections.abc import Mapping
from typing import Any

from characters.engine.ailments import FRIGHTENED
from characters.engine.combat.combatants import Combatant, as_combatant
from characters.engine.entries import Entry
from characters.engine.influences import Influence, Influences, Kind
from characters.engine.play import moves
from characters.engine.play.moves import Move, Report, Throw
from characters.engine.play.pools import COUNTERS, PoolAdjustment
from characters.engine.record import Record
from characters.engine.state import (
    DEAD,
    HP_LOST,
    IP_LOST,
    OPENING_REACTIONS,
    REACTIONS_SPENT,
    STABLE,
    TEMPORARY_HP,
    TIMERS,
    Differences,
    State,
    Timer,
    counter,
)
from rules.book import Uses

MOST_IN_A_POOL = 999


def active_effects(record: Record, kind: type[Kind]) -> list[Influence[Kind]]:
    return Influences(record.build, record.state, record.sheet.gear).of_kind(kind)


def undoing(state: State, differences: Mapping[str, int]) -> Differences:
    """Return the opposite differences, less whatever a later move has taken back already."""
    wanted = {name: state[name] - amount for name, amount in differences.items()}
    for name, value in wanted.items():
        is_switch = name.partition(":")[0] in ("disease", "lasting", "felt")
        if name != REACTIONS_SPENT:
            wanted[name] = max(min(value, 1) if is_switch else value, 0)
        elif differences[name] > 0:
            # Only a gift takes Reactions past the maximum.
            wanted[name] = max(value, min(state[name], 0))
    return state.differences_to(wanted)


class MoveBuilder:
    """A move builder collects one combatant's move. Maximums are those with which it began.

    It keeps the combatant up to date in `among`, for the others in a fight to see.
    """

    def __init__(
        self, record: Record | Combatant, among: dict[str, Combatant] | None = None
    ) -> None:
        self.now = self._start = as_combatant(record)
        self.book, self.profile = self.now.stats.book, self.now.profile
        self.vitals = self.profile.vitals
        self.lines: list[str] = []
        self.throws: list[Throw] = []
        self.entries: list[Entry] = []
        self.shifts: list[PoolAdjustment] = []
        self._assigned: dict[str, None] = {}
        self._among = {} if among is None else among

    @property
    def state(self) -> State:
        return self.now.state

    @property
    def differences(self) -> Differences:
        return {} if self.now is self._start else self._start.state.change_to(self.state)

    @property
    def hp(self) -> int:
        return max(self.vitals.max_hp.value - self.count(HP_LOST), 0)

    @property
    def ip(self) -> int:
        return max(self.vitals.max_ip.value - self.count(IP_LOST), 0)

    @property
    def reactions(self) -> int:
        pool = max(self.vitals.reactions.value - self.state[REACTIONS_SPENT], 0)
        return pool + self.count(OPENING_REACTIONS)

    @property
    def limited_uses(self) -> dict[str, tuple[str, Uses]]:
        """Return the name and limit of each thing that has one, stowed gear too, by key."""
        features = {k: (f.name, f.uses) for k, f in self.profile.features.items() if f.uses}
        return features | {
            p.id: (p.item.name, p.item.uses) for p in self.profile.gear if p.item.uses
        }

    def count(self, name: str) -> int:
        return max(self.state[name], 0)

    def say(self, line: str) -> None:
        self.lines.append(line)

    def set(self, name: str, value: int) -> bool:
        """Set a counter whatever it was, and return whether that changed it."""
        self._assigned[name] = None
        return self.put(name, value)

    def put(self, name: str, value: int) -> bool:
        """Move a counter to a value that rests on what it was."""
        if difference := value - self.state[name]:
            self._become(self.state.after({name: difference}))
        return bool(difference)

    def add(self, name: str, amount: int) -> None:
        if amount:
            self.put(name, max(self.count(name) + amount, 0))

    def end(self, name: str) -> None:
        """Clear a counter, together with any timer on it and what was chosen for it."""
        self.set(name, 0)
        for chosen in self.state.about("chosen"):
            if counter("lasting", chosen.rpartition(":")[0]) == name:
                self.set(counter("chosen", chosen), 0)
        self.time(name, "turns", 0)
        self.last_for_days(name, 0)

    def last_for_days(self, name: str, days: int) -> None:
        if days or self.state[counter("days", name)]:
            self.set(counter("days", name), days)

    def clear(self, *names: str) -> None:
        """End these counters. A name that ends in a colon stands for all of its subject."""
        for name in list(self.state.counters):
            if name in names or "".join(name.partition(":")[:2]) in names:
                self.end(name)

    def time(self, name: str, timer: Timer, length: int) -> None:
        """Give a counter this timer in place of any other or, with no length, none."""
        for each in TIMERS:
            wanted = int(length) if each == timer else 0
            if wanted or self.state[counter(each, name)]:
                self.set(counter(each, name), wanted)

    def is_timed(self, name: str) -> bool:
        return any(self.state[counter(timer, name)] for timer in TIMERS)

    def level_of(self, condition: str) -> int:
        most = len(self.book.conditions[condition].levels) or 1
        return min(self.count(counter("condition", condition)), most)

    def set_condition(self, slug: str, level: int, why: str = "") -> None:
        condition, had = self.book.conditions[slug], self.level_of(slug)
        level, name = max(min(level, len(condition.levels) or 1), 0), counter("condition", slug)
        if condition.levels:
            if level != had:
                self.put(name, level)
        elif level:
            self.set(name, self.count(name) or 1)
        else:
            self.end(name)
        if level != had:
            label = f"{condition.name} {level}" if condition.levels else condition.name
            told = f"Now {label}" if level else f"{condition.name} ends"
            self.say(f"{told}: {why}." if why else f"{told}.")

    def shift(self, shift: PoolAdjustment) -> None:
        if shift.amount:
            self.shifts.append(shift)
            self._become(shift.applied_to(self.state))

    def change_hp(self, amount: int) -> None:
        self._shift_hp(PoolAdjustment("hp", amount, self.vitals.max_hp.value))

    def take_damage(self, damage: int) -> None:
        if soaked := min(damage, temporary := self.count(TEMPORARY_HP)):
            self._say_of_a_pool(f"Temporary HP takes {soaked}: {temporary} → {temporary - soaked}.")
        self._shift_hp(PoolAdjustment("damage", damage, self.vitals.max_hp.value))

    def change_temporary_hp(self, amount: int, *, stacks: bool) -> None:
        had = self.count(TEMPORARY_HP)
        self.shift(
            PoolAdjustment(
                "temporary-hp" if stacks else "temporary-hp-at-least", amount, MOST_IN_A_POOL
            )
        )
        if (value := self.count(TEMPORARY_HP)) != had:
            self._say_of_a_pool(f"Temporary HP {had} → {value}.")

    def change_ip(self, amount: int) -> None:
        before, was_frightened = self.ip, self.level_of(FRIGHTENED)
        self.shift(PoolAdjustment("ip", amount, self.vitals.max_ip.value))
        if self.ip != before:
            self._say_of_a_pool(f"IP {before} → {self.ip}.")
        if self.level_of(FRIGHTENED) != was_frightened:
            name = self.book.conditions[FRIGHTENED].name
            self.say(
                f"{name} ends: IP is full." if was_frightened else f"Now {name}: no IP is left."
            )

    def change_reactions(self, amount: int) -> None:
        """The extra Reactions of round 1 are spent first. A gain may pass the maximum."""
        before, most = self.reactions, self.vitals.reactions.value
        opening = min(max(-amount, 0), self.count(OPENING_REACTIONS))
        self.add(OPENING_REACTIONS, -opening)
        spent = min(self.state[REACTIONS_SPENT], most) - amount - opening
        self.put(REACTIONS_SPENT, min(spent, most))
        if self.reactions != before:
            self._say_of_a_pool(f"Reactions {before} → {self.reactions}.")

    def regain_reactions(self, amount: int) -> None:
        self.change_reactions(min(amount, self.count(REACTIONS_SPENT)))

    def refill_reactions(self) -> None:
        before = self.reactions
        self.set(REACTIONS_SPENT, 0)
        self.set(OPENING_REACTIONS, 0)
        if self.reactions != before:
            self._say_of_a_pool(f"Reactions {before} → {self.reactions}.")

    def restore_uses(self, *periods: str) -> None:
        for key, (name, uses) in self.limited_uses.items():
            if uses.per in periods and self.set(counter("used", key), 0):
                self.say(f"{name} is ready again.")

    def take_back(self, differences: Mapping[str, int]) -> None:
        """Reverse what a hit did, because it is being answered after all."""
        others = {name: amount for name, amount in differences.items() if name not in COUNTERS}
        for name, amount in undoing(self.state, others).items():
            self.put(name, self.state[name] + amount)
        most = self.vitals.max_hp.value
        self._shift_hp(PoolAdjustment("damage-undone", differences.get(HP_LOST, 0), most))
        self.change_temporary_hp(-differences.get(TEMPORARY_HP, 0), stacks=True)
        self.change_ip(differences.get(IP_LOST, 0))

    def move(self, kind: moves.Kind, title: str, upshot: str = "", **codes: Any) -> Move:
        report = Report(
            kind,
            title,
            upshot,
            tuple(self.throws),
            tuple(self.lines),
            shifts=tuple(self.shifts),
            assigned=tuple((name, self.state[name]) for name in self._assigned),
            **codes,
        )
        return Move(report, self.differences, tuple(self.entries))

    def _become(self, state: State) -> None:
        self.now = self._among[self.now.id] = self.now.with_state(state)

    def _say_of_a_pool(self, line: str) -> None:
        """What an enemy has left is not for the players, who may read its lines."""
        if self.now.side == "party" or self.now.is_character:
            self.say(line)

    def _shift_hp(self, shift: PoolAdjustment) -> None:
        before = self.hp
        self.shift(shift)
        if self.hp != before:
            dying = ": dead or dying, the GM's call" * (not self.hp and self.now.is_character)
            self._say_of_a_pool(f"HP {before} → {self.hp}{dying}.")
        # Whoever rises, or is hurt again while down, is no longer as the GM last said.
        for name in (STABLE, DEAD) if self.hp else (STABLE,) * bool(shift.amount):
            self.put(name, 0)


# These names were released, and programs may use them.
Tally = MoveBuilder
in_force = active_effects
