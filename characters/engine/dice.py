"""This module resolves a d100 against a target, and gives the odds of each outcome."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.values import Edge

Outcome = Literal["critical", "success", "failure", "fumble"]
Contest = Literal["won", "lost", "tied"]

ROLLS = range(1, 101)
# The degrees of success that each difficulty asks for.
DIFFICULTIES = {
    0: "Easy",
    1: "Routine",
    2: "Challenge",
    4: "Hard",
    6: "Extreme",
    8: "Near Impossible",
}


@dataclass(frozen=True)
class Check:
    """A check is a target to roll under, with any advantage and the DoS that it needs."""

    target: int
    edge: Edge | None = None
    # The least DoS that is enough.
    needs: int = 0
    # From this roll up it fails whatever the target.
    fails_from: int = 100


@dataclass(frozen=True)
class Result:
    """A result is a check that has been rolled, with its outcome."""

    check: Check
    # What the dice showed, and what counts after any swap.
    thrown: int
    roll: int
    outcome: Outcome

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("critical", "success")

    @property
    def dos(self) -> int:
        return self.roll // 10 if self.succeeded else 0


@dataclass(frozen=True)
class Chance:
    """A chance is the odds of each outcome, in percent. Criticals count among the successes."""

    success: int
    critical: int
    fumble: int

    @property
    def no_fumble(self) -> int:
        return 100 - self.fumble


def digits(roll: int) -> str:
    """Write a roll as the two dice show it: "07", and "00" for 100."""
    return f"{roll % 100:02}"


def swapped(roll: int) -> int:
    return int(digits(roll)[::-1]) or 100


def net_edge(*edges: Edge | None) -> Edge | None:
    """Advantage and disadvantage cancel, however many there are of each."""
    kinds = {edge for edge in edges if edge}
    return kinds.pop() if len(kinds) == 1 else None


def resolve(check: Check, thrown: int) -> Result:
    """Keep the better or the worse reading of the dice. Two that are as good stay as thrown."""
    rolls = (thrown, swapped(thrown)) if check.edge else (thrown,)
    readings = [Result(check, thrown, roll, _outcome(check, roll)) for roll in rolls]
    keep = min if check.edge == "disadvantage" else max
    return keep(readings, key=_worth)


@lru_cache(maxsize=2048)
def chance(check: Check) -> Chance:
    outcomes = [resolve(check, thrown).outcome for thrown in ROLLS]
    critical = outcomes.count("critical")
    return Chance(outcomes.count("success") + critical, critical, outcomes.count("fumble"))


def contest(ours: Result, theirs: Result) -> Contest:
    lead = _bid(ours) - _bid(theirs)
    return "tied" if lead == 0 else "won" if lead > 0 else "lost"


def chance_to_win(ours: Check, theirs: Check) -> int:
    """Return the odds of winning an opposed check, in whole percent and rounded down."""
    bids = [_bid(resolve(theirs, thrown)) for thrown in ROLLS]
    ours_bids = [_bid(resolve(ours, thrown)) for thrown in ROLLS]
    return sum(bid > other for bid in ours_bids for other in bids) // len(ROLLS)


def _outcome(check: Check, roll: int) -> Outcome:
    is_pair = roll == swapped(roll)
    if roll > check.target or roll >= check.fails_from:
        return "fumble" if is_pair else "failure"
    if is_pair:
        return "critical"
    return "success" if roll // 10 >= check.needs else "failure"


def _bid(result: Result) -> int:
    return result.roll if result.succeeded else 0


def _worth(result: Result) -> int:
    return -1 if result.roll >= result.check.fails_from else _bid(result)
