"""This module defines a move and its report, which every rule of play returns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from characters.engine.dice import Outcome, Result, digits
from characters.engine.entries import Entry
from characters.engine.play.pools import PoolAdjustment
from characters.engine.state import Differences
from rules.actions import ActionOutcomes
from rules.facts import DamageKind

# Throws a d100: 1 to 100.
D100 = Callable[[], int]

# Upkeep has nothing to tell, and no log shows it.
Kind = Literal[
    "roll", "attack", "initiative", "cast", "hit", "rest", "fight", "use", "change", "upkeep"
]
Place = Literal["unrolled", "vanguard", "rearguard", "waiting", "absent"]
PLACES: tuple[Place, ...] = get_args(Place)
PLACE_NAMES: dict[Place, str] = {
    "vanguard": "Vanguard",
    "rearguard": "Rearguard",
    "waiting": "Waiting for Momentum",
}
# Counters by name, each with a number.
CounterValues = tuple[tuple[str, int], ...]


class IllegalMove(Exception):
    """The rules do not allow this move, for the reason given.

    Like a report, it never says "you", because the GM may be the one who reads it.
    """


class Objection(IllegalMove):
    """The rules are against this move, but the table may do it anyway."""


class Shortfall(IllegalMove):
    """What this move costs is not there to spend, and only the GM can waive that."""


@dataclass(frozen=True, kw_only=True)
class Blow:
    """A blow is a hit on its way to a target, with all that decides what it does there."""

    # Combatants' ids. Either is empty where the table has not said who.
    attacker: str = ""
    target: str = ""
    damage: int
    # Either is None where the table has not said.
    kind: DamageKind | None = "physical"
    ranged: bool | None = None
    critical: bool = False
    resisted: bool = False
    # Direct damage skips Defense, causes no Bleeding, and allows no Reaction.
    direct: bool = False
    skips_defense: bool = False
    armor_ignored: int = 0
    shield_ignored: int = 0
    covered: bool = False
    # The keys of the attacker's weapon, and of the feature whose outcomes follow if it lands.
    weapon: str = ""
    feature: str = ""
    then: ActionOutcomes = ()
    secret: bool = False
    intercepted: bool = False
    # Once it has landed: what it did to its target and its attacker. A late answer takes both back.
    landed: CounterValues | None = None
    earned: CounterValues = ()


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
    # The hit that this line leaves open, and the damage that a hit got through.
    blow: Blow | None = None
    through: int = 0
    # The id of the GM's request that this roll answers.
    request: int | None = None
    # On a patient's line, the id of whoever treated them.
    healer: str = ""
    # The days of downtime that it passed.
    days: int = 0
    # The counters that were set outright, to which an earlier move no longer matters.
    assigned: CounterValues = ()

    @property
    def leaves_a_hit_waiting(self) -> bool:
        return self.blow.landed is None if self.blow else bool(self.damage)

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
    """A move is all that one action in play changes on a combatant, with its report."""

    report: Report
    differences: Differences
    entries: tuple[Entry, ...] = ()
    # Only a creature's can be kept from the players.
    secret: bool = False


def throw(typed: int | None, d100: D100) -> int:
    """Return what real dice showed, or else roll."""
    return d100() if typed is None else typed


# These names were released, and programs may use them.
NotNow = IllegalMove
