"""A player's goals and chosen fillers are stored as counters of the State.

A counter's value is its rank. A goal stays once it is reached, so an undo brings its route back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from characters.engine.build import Build
from characters.engine.planning.routes import Route, plan, swaps
from characters.engine.planning.steps import Step
from characters.engine.state import Differences, State, counter
from rules.book import Talent

MOST_GOALS = 12

RankedSubject = Literal["goal", "filler"]


@dataclass(frozen=True)
class Goal:
    """A goal is a talent that the player aims for, with any reason that it cannot be reached."""

    talent: Talent
    reached: bool
    obstacle: str


@dataclass(frozen=True)
class Plan:
    """A plan is a character's goals, the route to them, and the XP that there is to spend."""

    goals: tuple[Goal, ...]
    route: Route
    balance: int

    @property
    def sought(self) -> list[str]:
        return [goal.talent.name for goal in self.goals if not (goal.reached or goal.obstacle)]

    @property
    def blocked(self) -> list[Goal]:
        return [goal for goal in self.goals if goal.obstacle]

    @property
    def affordable(self) -> tuple[Step, ...]:
        return self.route.affordable(self.balance)

    @property
    def within_reach(self) -> list[str]:
        """Return the names of the goals that the XP in hand would reach."""
        return [step.name for step in self.affordable if step.is_goal]

    @property
    def affordable_xp(self) -> int:
        return sum(step.xp for step in self.affordable)

    @property
    def xp_short(self) -> int:
        return max(self.route.xp - self.balance, 0)

    @property
    def xp_short_of_next(self) -> int:
        return max(self.route.steps[0].xp - self.balance, 0) if self.route.steps else 0


def ranked_slugs(state: State, subject: RankedSubject) -> list[str]:
    """Return the slugs of the stored goals or fillers, in order of rank."""

    ranks = state.about(subject)
    return sorted(ranks, key=lambda slug: (ranks[slug], slug))


def ranking(state: State, subject: RankedSubject, slugs: Sequence[str]) -> Differences:
    """Return the differences that make these the only goals or fillers, in this order."""
    ranks = dict.fromkeys(state.about(subject), 0) | {s: rank for rank, s in enumerate(slugs, 1)}
    return state.differences_to({counter(subject, slug): rank for slug, rank in ranks.items()})


def sought_goals(build: Build, state: State) -> list[str]:
    known = (slug for slug in ranked_slugs(state, "goal") if slug in build.book.talents)
    # An edited file can name more than a player is let to choose.
    return [slug for slug in known if slug not in build.talents][:MOST_GOALS]


def plan_of(build: Build, state: State) -> Plan:
    sought = sought_goals(build, state)
    route = plan(build, sought, ranked_slugs(state, "filler")) if sought else Route()
    goals = (
        Goal(build.book.talents[slug], slug in build.talents, route.unreachable.get(slug, ""))
        for slug in ranked_slugs(state, "goal")
        if slug in sought or slug in build.talents
    )
    return Plan(tuple(goals), route, build.xp)


def swaps_of(build: Build, state: State) -> dict[str, tuple[Talent, ...]]:
    return swaps(build, sought_goals(build, state), ranked_slugs(state, "filler"))


# These names were released, and programs may use them.
Kept = RankedSubject
kept = ranked_slugs
keeping = ranking
