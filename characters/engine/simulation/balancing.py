"""This module finds how many of one group make a fight easy, fair or deadly."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from characters.engine.combat.combats import Combat
from characters.engine.simulation.odds import Difficulty, Odds
from characters.engine.simulation.runs import simulate
from rules.book import Creature

MOST_IN_A_GROUP = 30
# Every count that is tried gets a first look, and only those that the answer rests on get more.
RUNS_FOR_A_LOOK, RUNS_FOR_A_COUNT = 10, 40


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

        A difficulty that no count has given so far is left out.
        """
        easy, harder = self._split_at("fair", "deadly")
        milder, deadly = self._split_at("deadly")
        fair = [n for n in harder if n in milder and self.tried[n].difficulty == "fair"]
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
            if odds.runs < RUNS_FOR_A_LOOK:
                return count
        for below, above in self._split_at("deadly"), self._split_at("fair", "deadly"):
            low = max(below, default=0)
            if not above and low < MOST_IN_A_GROUP:
                return min(low + low // 2 + 1, MOST_IN_A_GROUP)
            if above and above[0] - low > 1:
                return (low + above[0]) // 2
        # To say that no count is easy, or none deadly, rests on the ends of the range.
        decisive = {*self.suggested.values(), *self.tried.keys() & {1, MOST_IN_A_GROUP}}
        runs, count = min((self.tried[count].runs, count) for count in decisive)
        return count if runs < RUNS_FOR_A_COUNT else None

    def after_a_run(
        self, combat: Combat, group: Sequence[str], seed: int = 0, guess: int = 1
    ) -> "Counts":
        """The search starts from the `guess`."""
        if (count := self.next_count if self.tried else guess) is None:
            return self
        odds = self.tried.get(count, Odds())
        odds += simulate(with_group_size(combat, group, count), 1, seed, first=odds.runs)
        return Counts(self.tried | {count: odds})

    def _split_at(self, *difficulties: Difficulty) -> tuple[list[int], list[int]]:
        """Return the counts looked at that lie below the first of these kinds, and the rest."""
        seen = sorted(n for n, odds in self.tried.items() if odds.runs >= RUNS_FOR_A_LOOK)
        places = (at for at, n in enumerate(seen) if self.tried[n].difficulty in difficulties)
        first = next(places, len(seen))
        return seen[:first], seen[first:]


def likely_count(creature: Creature, others: Iterable[tuple[Creature, int]]) -> int:
    """Guess a fair count from the bestiary's, less the share that the other groups make up."""
    taken = sum(count / other.fair_count for other, count in others if other.fair_count)
    return min(max(round(creature.fair_count * (1 - taken)), 1), MOST_IN_A_GROUP)


def find_counts(combat: Combat, group: Sequence[str], seed: int = 0, guess: int = 1) -> Counts:
    """Search to the end. `group` holds the ids of the enemies whose number may change."""
    counts = Counts()
    while counts.next_count:
        counts = counts.after_a_run(combat, group, seed, guess)
    return counts


def with_group_size(combat: Combat, group: Sequence[str], count: int) -> Combat:
    """Return the fight with this many of the group's first member, in place of the group."""
    first = combat[group[0]]
    others = {who: each for who, each in combat.combatants.items() if who not in group}
    members = (replace(first, id=f"{first.id}#{n}") for n in range(count))
    return replace(combat, combatants=others | {member.id: member for member in members})
