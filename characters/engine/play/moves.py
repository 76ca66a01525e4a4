"""This module defines a move and its report, which every rule of play returns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from characters.engine.dice import Outcome, Result, digits
from characters.engine.entries import Entry
from characters.engine.play.pools import PoolAdjustment
from characters.engine.state import Differences

# Throws a d100: 1 to 100.
D100 = Callable[[], int]

Kind = Literal["roll", "attack", "initiative", "cast", "hit", "rest", "fight", "use", "change"]
Place = Literal["unrolled", "vanguard", "rearguard", "waiting", "absent"]


class IllegalMove(Exception):
    """The rules do not allow this move, for the reason given.

    Like a report, it never says "you", because the GM may be the one who reads it.
    """


@dataclass(frozen=True)
class Throw:
    """A throw is one d100 in the log. A roll on a table has no target and no outcome."""

    label: str
    thrown: int
    roll: int
    typed: bool
    target: int | None = None
    outcome: Outcome | None = None
    dos: int = 0

    @classmethod
    def of(cls, label: str, result: Result, *, typed: bool) -> "Throw":
        target = result.check.target
        return cls(label, result.thrown, result.roll, typed, target, result.outcome, result.dos)

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("critical", "success")

    @property
    def digits(self) -> str:
        return digits(self.roll)

    @property
    def swapped_from(self) -> str:
        return digits(self.thrown) if self.thrown != self.roll else ""

    @property
    def verdict(self) -> str:
        outcome = (self.outcome or "").capitalize()
        return f"{outcome}, {self.dos} DoS" if self.succeeded else outcome


@dataclass(frozen=True)
class Report:
    """A report is a move's account for the log.

    `title`, `upshot` and `lines` are what was said at the table, and stay so when the sheet or the
    rules change. They are only ever shown: all that the rules read is a code or a number.
    """

    kind: Kind
    title: str
    # What it came to, in a few words.
    upshot: str = ""
    throws: tuple[Throw, ...] = ()
    # The working, and all that followed.
    lines: tuple[str, ...] = ()
    # What an attack deals before Defense, and the id of the character that an enemy's is aimed at.
    damage: int = 0
    aimed_at: str = ""
    # The log line of the attack whose damage this settles.
    answers: int | None = None
    # For playing it again when an earlier move is undone.
    shifts: tuple[PoolAdjustment, ...] = ()
    # Where an initiative roll, or a decision to wait, puts the character in the round.
    place: Place | None = None
    # What was rolled, as a key of `rolls.rollables`.
    roll_key: str = ""
    # The id of the enemy that attacked or was hit. It is 0 for one whose id is not known.
    enemy: int | None = None

    @property
    def has_working(self) -> bool:
        """Return whether there is more to show than the summary has."""
        return bool(self.throws) or len(self.lines) > (0 if self.upshot else 1)

    @property
    def typed(self) -> bool:
        return any(throw.typed for throw in self.throws)

    @property
    def fumbled(self) -> bool:
        return bool(self.throws) and self.throws[0].outcome == "fumble"


@dataclass(frozen=True)
class Move:
    """A move is all that one action in play changes on a character, with its report."""

    report: Report
    differences: Differences
    entries: tuple[Entry, ...] = ()


def throw(typed: int | None, d100: D100) -> int:
    """Return what real dice showed, or else roll."""
    return d100() if typed is None else typed


# These names were released, and programs may use them.
NotNow = IllegalMove
