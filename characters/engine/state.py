"""The state is what changes in play, held as counters that moves add differences to.

Two people's differences both count, and a difference is undone by its negative. For the
exceptions, see `play.pools`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

# What is lost or spent is counted, not what is left, so what is left moves with its maximum.
HP_LOST = "hp-lost"
IP_LOST = "ip-lost"
REACTIONS_SPENT = "reactions-spent"
TEMPORARY_HP = "temporary-hp"
# Extra Reactions that last for the first round of a fight.
OPENING_REACTIONS = "opening-reactions"
# At 0 HP a character is dying, until one of these says otherwise.
STABLE = "stable"
DEAD = "dead"
MOUNTED = "mounted"
# Days in a row without food.
UNFED = "days-unfed"
# Long-term care has been given for the next rest.
CARED_FOR = "cared-for"
# The nights until a summoned creature is gone.
SUMMONED_FOR = "days-summoned"

AP_SPENT = "ap-spent"
ZERO_COST_SPENT = "zero-cost-spent"
ATTACKS_MADE = "attacks-made"
MISSED = "attacks-missed"
METERS_MOVED = "meters-moved"
PREPARED = "prepared"
DONE = "done"
_ROUND = (AP_SPENT, ZERO_COST_SPENT, ATTACKS_MADE, MISSED, METERS_MOVED, PREPARED, DONE)

# AP that come off the next turn.
AP_OWED = "ap-owed"
ENGAGED = "engaged"
POINTS = "points"
# 1 is half cover, and 2 is full.
COVER = "cover"
# The round, turn and place of a character who keeps rounds alone, and whether their turn began.
SOLO = ("own-round", "own-turn", "own-place", "own-begun")
_FIGHT = (AP_OWED, ENGAGED, POINTS, COVER, *SOLO)

# The counters that a new round clears, and those that a fight's start and end clear too.
OF_A_ROUND = (*_ROUND, "taken:", "adjacent:", "offer:")
OF_A_FIGHT = (*_FIGHT, "spent:", "dropped:")

# Every counter that is about no rule. A file that names another is told so.
PLAIN_COUNTERS = (
    *(HP_LOST, IP_LOST, REACTIONS_SPENT, TEMPORARY_HP, OPENING_REACTIONS, STABLE, DEAD, MOUNTED),
    *(UNFED, CARED_FOR),
    *_ROUND,
    *_FIGHT,
)

# A timer is about another counter, which it ends: after so many enemies' turns, or of one's own.
Timer = Literal["rounds", "turns"]
TIMERS: tuple[Timer, ...] = ("rounds", "turns")

# Counters that are about one rule or possession. A condition's counter is its level, and a
# talent or item is "lasting" while its lasting effects apply. An injury is "felt" once it has
# spoiled the one check that it spoils. The planner ranks talents as "goal" and "filler". What came
# off to make room in its slot is ranked as "displaced", so that an undo can put it back on.
# A disease is "incubating" for so many days more, and "days" are what another counter has left.
# A "curse" is about the condition that it gives each night.
# The rest are about a feature in a fight, and docs/files.md lists them.
Subject = Literal[
    "equipped",
    "displaced",
    "condition",
    "injury",
    "treated",
    "felt",
    "disease",
    "incubating",
    "curse",
    "days",
    "lasting",
    "used",
    "goal",
    "filler",
    "readied",
    "chosen",
    "borne",
    "offer",
    "taken",
    "spent",
    "adjacent",
    "dropped",
    Timer,
]

Differences = dict[str, int]


def counter(subject: Subject, slug: str) -> str:
    return f"{subject}:{slug}"


def borne(key: str, owner: str) -> str:
    """Return the counter of the mark and lasting effects that another's feature has laid."""
    return f"borne:{key}:{owner}"


def chosen_attribute(key: str, attribute: str) -> str:
    """Return the counter of the attribute that was chosen for a feature's lasting effects."""
    return f"chosen:{key}:{attribute}"


def offer(key: str, about: str) -> str:
    """Return the counter of a trigger that is on offer, about a combatant or about nobody."""
    return f"offer:{key}:{about}"


def offer_weapon(key: str, about: str, weapon: str) -> str:
    """Return the counter that says with which weapon an offer is taken up."""
    return f"{offer(key, about)}:with:{weapon}"


@dataclass(frozen=True)
class State:
    """A state is a character's counters by name. A counter that is missing is 0."""

    counters: Mapping[str, int] = field(default_factory=dict)

    def __getitem__(self, name: str) -> int:
        return self.counters.get(name, 0)

    def about(self, subject: Subject) -> dict[str, int]:
        """The counters of this kind that are above 0, by slug."""
        prefix = counter(subject, "")
        return {
            name.removeprefix(prefix): value
            for name, value in self.counters.items()
            if value > 0 and name.startswith(prefix)
        }

    def at_zero_hp(self, *, is_killed: bool) -> Literal["dying", "stable", "dead"]:
        """Return the status of a character who is down. `is_killed` is by a fatal ailment."""
        return "dead" if is_killed or self[DEAD] > 0 else "stable" if self[STABLE] > 0 else "dying"

    def is_equipped(self, possession: str) -> bool:
        return self[counter("equipped", possession)] > 0

    def differences_to(self, values: Mapping[str, int]) -> Differences:
        return {name: value - self[name] for name, value in values.items() if value != self[name]}

    def change_to(self, other: "State") -> Differences:
        return self.differences_to({n: other[n] for n in (*self.counters, *other.counters)})

    def after(self, differences: Mapping[str, int]) -> "State":
        moved = {name: self[name] + change for name, change in differences.items()}
        return State({name: value for name, value in {**self.counters, **moved}.items() if value})
