"""This module works out a character's earned scores, before gear and temporary effects."""

from collections.abc import Iterable, Mapping

from characters.engine.build import Build
from rules.book import Prerequisite, Skill
from rules.effects import Add, Effect, LiftLowestSkills


def capped(build: Build, score: int) -> int:
    cap = build.score_cap
    return score if cap is None else min(score, cap)


def uncapped_attribute(build: Build, attribute: str) -> int:
    born = build.lineage.attributes.get(attribute, 0) if build.lineage else 0
    return born + build.raised[attribute]


def attribute_scores(build: Build) -> dict[str, int]:
    return {slug: capped(build, uncapped_attribute(build, slug)) for slug in build.book.attributes}


def settled_attribute(build: Build, attribute: str) -> int:
    """Return the score that an item's requirement tests: with talents, trait and adjustments."""
    target = f"attribute:{attribute}"
    adds = [e.amount for e in innate_effects(build) if isinstance(e, Add) and target in e.targets]
    adds.append(build.adjusted[target])
    return capped(build, capped(build, uncapped_attribute(build, attribute)) + sum(adds))


def share_of_attribute(build: Build, skill: Skill, attributes: Mapping[str, int]) -> int:
    score = attributes[skill.attribute]
    return score if build.is_trained(skill.slug) else score // 2


def uncapped_skill(build: Build, skill: Skill) -> int:
    """Return the score that counts against the cap when points are bought."""
    share = share_of_attribute(build, skill, attribute_scores(build))
    return share + build.bought[skill.slug] + build.fumbles[skill.slug]


def lifts(build: Build, attributes: Mapping[str, int]) -> dict[str, int]:
    """How far each of the lowest skills is from the next distinct value.

    Fumble points are left out, so that a fumble never lowers other skills.
    """
    scores = {
        slug: share_of_attribute(build, skill, attributes) + build.bought[slug]
        for slug, skill in build.book.skills.items()
        if not skill.retired or build.is_trained(slug)
    }
    lowest, *higher = sorted(set(scores.values())) or [0]
    return {slug: higher[0] - lowest for slug in scores if higher and scores[slug] == lowest}


def earned_score(build: Build, score: str) -> int:
    """The value of "attribute:cha" or "skill:disguise" that prerequisites are held against."""
    kind, _, slug = score.partition(":")
    if kind == "attribute":
        return capped(build, uncapped_attribute(build, slug))
    lift = lifts(build, attribute_scores(build)).get(slug, 0) if lifts_lowest(build) else 0
    return capped(build, uncapped_skill(build, build.book.trainable[slug]) + lift)


def meets(build: Build, needed: Prerequisite) -> bool:
    return earned_score(build, needed.score) >= needed.at_least


def wasted_points(build: Build, skills: Iterable[Skill]) -> dict[str, int]:
    """Bought points that the cap swallows, by skill."""
    totals = {skill.slug: uncapped_skill(build, skill) for skill in skills}
    return {
        slug: min(total - capped(build, total), build.bought[slug])
        for slug, total in totals.items()
    }


def lifts_lowest(build: Build) -> bool:
    return any(isinstance(effect, LiftLowestSkills) for effect in innate_effects(build))


def innate_effects(build: Build) -> list[Effect]:
    """The effects of the character's trait and talents."""
    trait = build.heritage.trait.effects if build.heritage else ()
    return [*trait, *(e for owned in build.talents.values() for e in owned.talent.effects)]
