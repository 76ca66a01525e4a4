"""A lift, such as Jack of all Trades, raises the lowest skills.

The search does not model lifts, so this module checks a route against them.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf

from characters.engine import scores
from characters.engine.advancement import quote_all
from characters.engine.build import Build
from characters.engine.planning.needs import Need, Trainer
from characters.engine.planning.offer import LearnableTalents
from characters.engine.planning.search import Search
from characters.engine.planning.steps import Step
from characters.engine.talents import UNLOCK_XP
from rules.book import Prerequisite
from rules.effects import LiftLowestSkills


def lost_lifts(build: Build, steps: Sequence[Step]) -> list[str]:
    """Training one skill can take away the lift that met a prerequisite in another."""
    if all(step.talent for step in steps):
        return []
    _, quotes = quote_all(build, (step.entry for step in steps))
    return [fault.message for quote in quotes for fault in quote.reasons if fault.rule != "xp"]


def met_without_lift(build: Build, needed: Prerequisite) -> bool:
    return not Trainer(build).price(frozenset([Need(needed.score, needed.at_least)]))


class Lifts:
    """This tells whether a lift might make a route cheaper. It reuses one search each time."""

    def __init__(self, offer: LearnableTalents, limit: int) -> None:
        self._offer, self._limit = offer, limit

    def could_undercut(self, goals: Iterable[str], xp: int) -> bool:
        """Whether a lift might reach the goals for less than `xp`. False is certain."""
        if not (search := self._search):
            return False
        build, offer = search.offer.build, search.offer
        best, exhausted = search.cheapest((offer.by_slug[slug] for slug in goals), at_most=xp - 1)
        if not best or not exhausted:
            return not exhausted
        # Whatever undercuts the route has less than the saving to spend on rearranging skills.
        highest = _highest_lift(offer) if xp - best.xp <= UNLOCK_XP else inf
        asked = (need for o in offer.by_slug.values() for need in o.talent.prerequisites)
        return any(
            scores.earned_score(build, need.score) < need.at_least <= highest + build.fumbles[skill]
            for need in asked
            if (skill := need.score.removeprefix("skill:")) in build.book.skills
        )

    @cached_property
    def _search(self) -> Search | None:
        """Return a search that takes skill prerequisites as met, or None if no lift exists."""
        build = self._offer.build
        effects = (e for talent in build.book.talents.values() for e in talent.effects)
        if scores.lifts_lowest(build) or any(isinstance(e, LiftLowestSkills) for e in effects):
            return Search(self._offer.judged_by(_met_or_of_a_skill), self._limit)
        return None


def _met_or_of_a_skill(build: Build, needed: Prerequisite) -> bool:
    return needed.score.startswith("skill:") or scores.meets(build, needed)


def _highest_lift(offer: LearnableTalents) -> float:
    """No lift passes the second lowest of the skills that only an unlock could move."""
    build, attributes = offer.build, scores.attribute_scores(offer.build)
    rising = {need.slug for option in offer.by_slug.values() for need in option.needs}
    fixed = {
        scores.share_of_attribute(build, skill, attributes) + build.bought[slug]
        for slug, skill in build.book.skills.items()
        if not (skill.retired or build.is_trained(slug) or skill.attribute in rising)
    }
    return sorted(fixed)[1] if len(fixed) > 1 else inf
