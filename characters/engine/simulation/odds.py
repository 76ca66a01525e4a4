"""Odds count how the runs of a fight ended, and say how sure that is and how hard the fight."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil, sqrt
from typing import Literal

Difficulty = Literal["easy", "fair", "deadly"]
# Each is in 100 fights.
_EASY_WINS, _EASY_DROPS = 95, 15
_DEADLY_WINS, _DEADLY_DROPS = 75, 75
FIGHT_DIFFICULTIES: dict[Difficulty, str] = {
    "easy": f"won at least {_EASY_WINS} times in 100, and someone drops in {_EASY_DROPS} at most",
    "fair": "between easy and deadly",
    "deadly": (
        f"won fewer than {_DEADLY_WINS} times in 100, or someone drops in more than {_DEADLY_DROPS}"
    ),
}
# The truth lies within this many standard errors, 19 times in 20.
_Z = 1.96


@dataclass(frozen=True)
class Share:
    """A share is how many of the runs something happened in."""

    count: int
    runs: int

    @property
    def value(self) -> float:
        return self.count / self.runs if self.runs else 0.0

    @property
    def percent(self) -> int:
        return round(100 * self.value)

    @property
    def error(self) -> float:
        """Return the distance to the far end of Wilson's interval, which holds near 0 and 1 too."""
        if not self.runs:
            return 1.0
        weight = self.runs + _Z**2
        middle = (self.count + _Z**2 / 2) / weight
        reach = _Z * sqrt(self.count * (1 - self.value) + _Z**2 / 4) / weight
        return abs(middle - self.value) + reach

    @property
    def margin(self) -> int:
        """Return the error in whole points of a hundred."""
        return ceil(100 * self.error)


@dataclass(frozen=True)
class Odds:
    """Odds are sums over runs, so those of two batches add up with `+`."""

    runs: int = 0
    won: int = 0
    # The runs in which both sides still stood after the last round that is played.
    undecided: int = 0
    with_a_drop: int = 0
    round_sum: int = 0
    round_squares: int = 0
    # The runs in which each of the party fell to 0 HP, by id.
    drops: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Odds") -> "Odds":
        return Odds(**{name: own + getattr(other, name) for name, own in vars(self).items()})

    @property
    def wins(self) -> Share:
        return Share(self.won, self.runs)

    @property
    def someone_drops(self) -> Share:
        return Share(self.with_a_drop, self.runs)

    @property
    def unfinished(self) -> Share:
        return Share(self.undecided, self.runs)

    @property
    def rounds(self) -> float:
        return self.round_sum / self.runs if self.runs else 0.0

    @property
    def rounds_error(self) -> float:
        """Return how far the mean may be off, 19 times in 20. One run tells nothing of that."""
        if self.runs < 2:
            return self.rounds
        spread = self.runs * self.round_squares - self.round_sum**2
        return _Z * sqrt(spread / (self.runs - 1)) / self.runs

    def risk(self, who: str) -> Share:
        return Share(self.drops[who], self.runs)

    @property
    def most_at_risk(self) -> str:
        """Return the id of whoever drops most often, or "" if nobody does."""
        return max(sorted(self.drops), key=self.drops.__getitem__, default="")

    @property
    def difficulty(self) -> Difficulty:
        wins, drops = self.wins.percent, self.someone_drops.percent
        if wins < _DEADLY_WINS or drops > _DEADLY_DROPS:
            return "deadly"
        return "easy" if wins >= _EASY_WINS and drops <= _EASY_DROPS else "fair"
