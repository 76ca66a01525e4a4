"""This module finds how many of one group make a fight easy, fair or deadly."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from characters.engine.combat.combats import Combat
from characters.engine.simulation.odds import Difficulty, Odds
from characters.engine.simulation.runs import simulate

MOST_IN_A_GROUP = 20
RUNS_FOR_A_COUNT = 60


@dataclass(frozen=True)
class Counts:
    """Counts are a search, by halving, that takes more enemies never to be easier than fewer."""

    tried: dict[int, Odds] = field(default_factory=dict)

    @property
    def runs(self) -> int:
        return sum(odds.runs for odds in self.tried.values())

    @property
    def suggested(self) -> dict[Difficulty, int]:
        """Return the most that are easy, a middling fair count and the fewest that are deadly.

        A difficulty that no count gives is left out.
        """
        easy, fair, deadly = (
            self._that_are("easy"),
            self._that_are("fair"),
            self._that_are("deadly"),
        )
        found: dict[Difficulty, list[int]] = {
            "easy": easy[-1:],
            "fair": fair[(len(fair) - 1) // 2 :],
            "deadly": deadly,
        }
        return {difficulty: counts[0] for difficulty, counts in found.items() if counts}

    @property
    def next_count(self) -> int | None:
        """Return the count that needs a run next, or None when the search is over."""
        for count, odds in self.tried.items():
            if odds.runs < RUNS_FOR_A_COUNT:
                return count
        easy, fair, deadly = (
            self._that_are("easy"),
            self._that_are("fair"),
            self._that_are("deadly"),
        )
        for below, above in (easy + fair, deadly), (easy, fair + deadly):
            low = max(below, default=0)
            if not above and low < MOST_IN_A_GROUP:
                return min(max(2 * low, 1), MOST_IN_A_GROUP)
            if above and min(above) - low > 1:
                return (low + min(above)) // 2
        return None

    def after_a_run(self, combat: Combat, group: Sequence[str], seed: int = 0) -> "Counts":
        if (count := self.next_count) is None:
            return self
        odds = self.tried.get(count, Odds())
        odds += simulate(with_count(combat, group, count), 1, seed, first=odds.runs)
        return Counts(self.tried | {count: odds})

    def _that_are(self, difficulty: Difficulty) -> list[int]:
        return sorted(n for n, odds in self.tried.items() if odds.difficulty == difficulty)


def find_counts(combat: Combat, group: Sequence[str], seed: int = 0) -> Counts:
    """Search to the end. `group` holds the ids of the enemies whose number may change."""
    counts = Counts()
    while counts.next_count:
        counts = counts.after_a_run(combat, group, seed)
    return counts


def with_count(combat: Combat, group: Sequence[str], count: int) -> Combat:
    """Return the fight with this many of the group's first member, in place of the group."""
    first = combat[group[0]]
    others = {who: each for who, each in combat.combatants.items() if who not in group}
    members = (replace(first, id=f"{first.id}#{n}") for n in range(count))
    return replace(combat, combatants=others | {member.id: member for member in members})
