"""This module builds a move, keeping its changes and its report's lines in step."""

from characters.engine.ailments import FRIGHTENED
from characters.engine.entries import Entry
from characters.engine.influences import Influence, Influences, Kind
from characters.engine.play import moves
from characters.engine.play.moves import IllegalMove, Move, Report, Throw
from characters.engine.play.pools import PoolAdjustment
from characters.engine.record import Record
from characters.engine.state import (
    HP_LOST,
    IP_LOST,
    OPENING_REACTIONS,
    REACTIONS_SPENT,
    TEMPORARY_HP,
    counter,
)
from characters.engine.words import counted
from rules.effects import Suffer


def active_effects(record: Record, kind: type[Kind]) -> list[Influence[Kind]]:
    return Influences(record.build, record.state, record.sheet.gear).of_kind(kind)


def cause_of(record: Record, suffering: str) -> str:
    """Return the name of whatever makes the character suffer this, or ""."""
    return next(
        (i.source for i in active_effects(record, Suffer) if i.effect.what == suffering), ""
    )


class MoveBuilder:
    """A move builder collects a move. Maximums are those of the sheet as the move began."""

    def __init__(self, record: Record) -> None:
        self.record, self.book, self.state = record, record.build.book, record.state
        self.vitals = record.sheet.vitals
        self.lines: list[str] = []
        self.throws: list[Throw] = []
        self.entries: list[Entry] = []
        self.shifts: list[PoolAdjustment] = []
        self.dealt = 0

    @property
    def hp(self) -> int:
        return self._left(self.vitals.max_hp.value, HP_LOST)

    @property
    def ip(self) -> int:
        return self._left(self.vitals.max_ip.value, IP_LOST)

    @property
    def reactions(self) -> int:
        pool = max(self.vitals.reactions.value - self.state[REACTIONS_SPENT], 0)
        return pool + self.count(OPENING_REACTIONS)

    def count(self, name: str) -> int:
        return max(self.state[name], 0)

    def say(self, line: str) -> None:
        self.lines.append(line)

    def set(self, name: str, value: int) -> bool:
        """Set a counter, and return whether that changed it."""
        differences = self.state.differences_to({name: value})
        self.state = self.state.after(differences)
        return bool(differences)

    def add(self, name: str, amount: int) -> None:
        self.set(name, max(self.count(name) + amount, 0))

    def level_of(self, condition: str) -> int:
        most = len(self.book.conditions[condition].levels) or 1
        return min(self.count(counter("condition", condition)), most)

    def set_condition(self, slug: str, level: int, why: str = "") -> None:
        condition, had = self.book.conditions[slug], self.level_of(slug)
        level = max(min(level, len(condition.levels) or 1), 0)
        if level != had:
            self.set(counter("condition", slug), level)
            name = f"{condition.name} {level}" if condition.levels else condition.name
            told = f"Now {name}" if level else f"{condition.name} ends"
            self.say(f"{told}: {why}." if why else f"{told}.")

    def shift(self, shift: PoolAdjustment) -> None:
        if shift.amount:
            self.shifts.append(shift)
            self.state = shift.applied_to(self.state)

    def change_hp(self, amount: int) -> None:
        self._shift_hp(PoolAdjustment("hp", amount, self.vitals.max_hp.value))

    def take_damage(self, damage: int) -> None:
        if soaked := min(damage, temporary := self.count(TEMPORARY_HP)):
            self.say(f"Temporary HP takes {soaked}: {temporary} → {temporary - soaked}.")
        self._shift_hp(PoolAdjustment("damage", damage, self.vitals.max_hp.value))

    def change_ip(self, amount: int) -> None:
        before, most = self.ip, self.vitals.max_ip.value
        self.shift(PoolAdjustment("ip", amount, most))
        if (after := self.ip) == before:
            return
        self.say(f"IP {before} → {after}.")
        if after == 0:
            self.set_condition(FRIGHTENED, 1, "no IP is left")
        elif after == most:
            self.set_condition(FRIGHTENED, 0, "IP is full")

    def change_reactions(self, amount: int) -> None:
        """The extra Reactions of round 1 are spent first. A gain may pass the maximum."""
        before, most = self.reactions, self.vitals.reactions.value
        opening = min(max(-amount, 0), self.count(OPENING_REACTIONS))
        self.add(OPENING_REACTIONS, -opening)
        spent = min(self.state[REACTIONS_SPENT], most) - amount - opening
        self.set(REACTIONS_SPENT, min(spent, most))
        if self.reactions != before:
            self.say(f"Reactions {before} → {self.reactions}.")

    def regain_reactions(self, amount: int) -> None:
        self.change_reactions(min(amount, self.count(REACTIONS_SPENT)))

    def pay(self, *, hp: int = 0, ip: int = 0, reactions: int = 0) -> None:
        """Spend these, or refuse the move if any is lacking."""
        for cost, left, told in (
            (hp, self.hp, f"{hp} HP"),
            (ip, self.ip, f"{ip} IP"),
            (reactions, self.reactions, counted(reactions, "Reaction")),
        ):
            if cost > left:
                raise IllegalMove(f"That takes {told}, with {left or 'none'} left.")
        if reactions > 0:
            self.refuse_if_prevented("reactions", "use Reactions")
            self.change_reactions(-reactions)
        self.change_hp(-hp)
        self.change_ip(-ip)

    def refuse_if_prevented(self, what: str, doing: str) -> None:
        if cause := self.record.sheet.prevented.get(what):
            raise IllegalMove(f"{cause}: unable to {doing}.")

    def restore_uses(self, *periods: str) -> None:
        for use in self.record.sheet.limited_uses:
            if use.uses.per in periods and self.set(counter("used", use.slug), 0):
                self.say(f"{use.name} is ready again.")

    def move(self, kind: moves.Kind, title: str, upshot: str = "") -> Move:
        start = self.record.state
        names = (*start.counters, *self.state.counters)
        differences = start.differences_to({name: self.state[name] for name in names})
        throws, lines, shifts = tuple(self.throws), tuple(self.lines), tuple(self.shifts)
        report = Report(kind, title, upshot, throws, lines, self.dealt, shifts=shifts)
        return Move(report, differences, tuple(self.entries))

    def _shift_hp(self, shift: PoolAdjustment) -> None:
        before = self.hp
        self.shift(shift)
        if self.hp != before:
            dying = ": dead or dying, the GM's call" if self.hp == 0 else ""
            self.say(f"HP {before} → {self.hp}{dying}.")

    def _left(self, most: int, lost: str) -> int:
        return max(most - self.count(lost), 0)


# These names were released, and programs may use them.
Tally = MoveBuilder
in_force = active_effects
