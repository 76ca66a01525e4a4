"""These functions plan a route to goal talents, and measure the distance to every talent."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from characters.engine.build import Build
from characters.engine.planning import lifting, obstacles
from characters.engine.planning.fillers import stand_ins, well_suited
from characters.engine.planning.offer import NOTHING, LearnableTalents, Option, talent_groups
from characters.engine.planning.search import SEARCH_LIMIT, Search, Selection
from characters.engine.planning.steps import Step, steps_of
from rules.book import Talent

# The map asks about every talent, so each of its searches gets a share of the limit.
DISTANCE_LIMIT = SEARCH_LIMIT // 20


@dataclass(frozen=True)
class Route:
    """A route is the purchases that reach some goals, in a legal order."""

    steps: tuple[Step, ...] = ()
    # False if a cheaper route may exist: the search was cut short, or a lift might give one.
    is_cheapest: bool = True
    # The goals that the steps leave out, each with the reason.
    unreachable: Mapping[str, str] = field(default_factory=dict)

    @property
    def xp(self) -> int:
        return self.steps[-1].total if self.steps else 0

    def affordable(self, xp: int) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.total <= xp)


@dataclass(frozen=True)
class Distance:
    """A distance is the XP that a talent takes with all before it, or why there is no way."""

    xp: int | None
    # False if a cheaper way may exist, as for a Route.
    is_least: bool = True
    obstacle: str = ""


def plan(
    build: Build, goals: Iterable[str], picks: Sequence[str] = (), limit: int = SEARCH_LIMIT
) -> Route:
    """Find the cheapest route, whatever the balance.

    It uses the `picks` that cost nothing extra.
    """
    route, offer, _ = _planned(build, goals, picks, limit)
    reached = [step.talent.slug for step in route.steps if step.talent and step.is_goal]
    lifts = lifting.Lifts(offer, limit)
    if route.is_cheapest and reached and lifts.could_undercut(reached, route.xp):
        return replace(route, is_cheapest=False)
    return route


def swaps(
    build: Build, goals: Iterable[str], picks: Sequence[str] = ()
) -> dict[str, tuple[Talent, ...]]:
    """List for each filler, in the route's order, what can replace it at the same price."""
    route, offer, selection = _planned(build, goals, picks, SEARCH_LIMIT)
    fillers = (step.talent.slug for step in route.steps if step.talent and not step.is_goal)
    return {
        slug: tuple(other.talent for other in stand_ins(offer, selection, offer.by_slug[slug]))
        for slug in fillers
    }


class _Planned(NamedTuple):
    route: Route
    offer: LearnableTalents
    selection: Selection


def _planned(build: Build, goals: Iterable[str], picks: Sequence[str], limit: int) -> _Planned:
    wanted = [slug for slug in dict.fromkeys(goals) if slug not in build.talents]
    found = _route(Search(LearnableTalents(build).best_suited_first(), limit), wanted, picks)
    if not lifting.lost_lifts(build, found.route.steps):
        return found
    unlifted = found.offer.judged_by(lifting.met_without_lift).best_suited_first()
    found = _route(Search(unlifted, limit), wanted, picks)
    if refusals := lifting.lost_lifts(build, found.route.steps):
        reason = f"The route that was found breaks what you have. {refusals[0]}"
        return found._replace(route=Route((), False, dict.fromkeys(wanted, reason)))
    return found._replace(route=replace(found.route, is_cheapest=False))


def distances(build: Build) -> dict[str, Distance]:
    """Return the distance to every talent that is not owned, by slug."""
    search = Search(offer := LearnableTalents(build), DISTANCE_LIMIT)
    lifts = lifting.Lifts(offer, DISTANCE_LIMIT)
    found: dict[str, Distance] = {}
    by_way: dict[Hashable, Distance] = {}
    for group in talent_groups(build.book):
        slugs = [talent.slug for talent in group.talents if talent.slug not in build.talents]
        if slugs and (option := offer.by_slug.get(slugs[0])):
            nearest = _nearest(search, option, by_way)
            if _is_in_doubt(search, lifts, option, nearest):
                nearest = replace(nearest, is_least=False)
            found |= dict.fromkeys(slugs, nearest)
        elif slugs:
            obstacle = obstacles.why_not_offered(offer, slugs[0])
            found |= dict.fromkeys(slugs, Distance(None, obstacle=obstacle))
    return found


def _nearest(search: Search, option: Option, by_way: dict[Hashable, Distance]) -> Distance:
    """A lone goal takes one way in, and each way is as far for every talent that it leads to."""
    ways = [frozenset([foothold]) for foothold in sorted(option.rests_on)] or [NOTHING]
    found = []
    for way in ways:
        if (key := (option.tier, option.needs, option.unlocks, way)) not in by_way:
            by_way[key] = _distance(search, [replace(option, rests_on=way)])
        found.append(by_way[key])
    if len(found) == 1:
        return found[0]
    nearest = min(found, key=lambda way: (way.xp is None, way.xp, way.obstacle))
    return nearest if all(way.is_least for way in found) else replace(nearest, is_least=False)


def _is_in_doubt(search: Search, lifts: lifting.Lifts, option: Option, found: Distance) -> bool:
    """Say whether a lift might make the talent cheaper than the search found."""
    if found.xp is None or not found.is_least:
        return False
    bare = replace(option, needs=NOTHING) if option.needs else option
    if found.xp <= search.extend(Selection(), (bare,)).xp:
        return False
    return lifts.could_undercut([option.talent.slug], found.xp)


def _distance(search: Search, goals: Sequence[Option]) -> Distance:
    best, exhausted = search.cheapest(goals)
    if best:
        return Distance(int(best.xp), exhausted)
    obstacle = obstacles.why_no_room(search, goals) if exhausted else obstacles.GAVE_UP
    return Distance(None, exhausted, obstacle)


def _route(search: Search, slugs: Sequence[str], picks: Sequence[str]) -> _Planned:
    offer = search.offer
    goals = [offer.by_slug[slug] for slug in slugs if slug in offer.by_slug]
    lost = {s: obstacles.why_not_offered(offer, s) for s in slugs if s not in offer.by_slug}
    best, exhausted = search.cheapest(goals)
    if not best:
        goals, crowded_out = _those_that_fit(search, goals)
        lost |= crowded_out
        best, exhausted = search.cheapest(goals)
    picked = [offer.by_slug[slug] for slug in dict.fromkeys(picks) if slug in offer.by_slug]
    selection = _to_taste(search, best or Selection(), goals, picked)
    route = Route(steps_of(offer, selection, goals, picked), exhausted, lost)
    return _Planned(route, offer, selection)


def _those_that_fit(search: Search, goals: Sequence[Option]) -> tuple[list[Option], dict[str, str]]:
    """Where goals cannot all be had, the earlier ones come first."""
    kept: list[Option] = []
    lost = {}
    for goal in goals:
        if obstacle := _distance(search, [goal]).obstacle:
            lost[goal.talent.slug] = obstacle
        elif obstacle := _distance(search, [*kept, goal]).obstacle:
            lost[goal.talent.slug] = f"It does not fit beside your other goals. {obstacle}"
        else:
            kept.append(goal)
    return kept, lost


def _to_taste(
    search: Search, best: Selection, goals: Sequence[Option], picks: Sequence[Option]
) -> Selection:
    """Among selections of this price, prefer the player's picks, then talents that suit."""
    fixed = list(goals)
    for pick in picks:
        if pick in fixed:
            continue
        if found := search.cheapest([*fixed, pick], at_most=best.xp).best:
            best = found
            fixed.append(pick)
    if any(option.idle and option not in fixed for option in best.options):
        useful = Search(search.offer, search.limit, idle=False)
        best = useful.cheapest(fixed, at_most=best.xp).best or best
    return well_suited(search.offer, best, fixed)
