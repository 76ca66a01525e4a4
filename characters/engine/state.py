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
# Every counter that is about no rule. A file that names another is told so.
PLAIN_COUNTERS = (HP_LOST, IP_LOST, REACTIONS_SPENT, TEMPORARY_HP, OPENING_REACTIONS)

# Counters that are about one rule or possession. A condition's counter is its level, and a
# talent or item is "lasting" while its lasting effects apply. An injury is "felt" once it has
# spoiled the one check that it spoils. The planner ranks talents as "goal" and "filler". What came
# off to make room in its slot is ranked as "displaced", so that an undo can put it back on.
Subject = Literal[
    "equipped",
    "displaced",
    "condition",
    "injury",
    "treated",
    "felt",
    "disease",
    "lasting",
    "used",
    "goal",
    "filler",
]

Differences = dict[str, int]


def counter(subject: Subject, slug: str) -> str:
    return f"{subject}:{slug}"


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

    def is_equipped(self, possession: str) -> bool:
        return self[counter("equipped", possession)] > 0

    def differences_to(self, values: Mapping[str, int]) -> Differences:
        return {name: value - self[name] for name, value in values.items() if value != self[name]}

    def after(self, differences: Mapping[str, int]) -> "State":
        moved = {name: self[name] + change for name, change in differences.items()}
        return State({name: value for name, value in {**self.counters, **moved}.items() if value})
