"""Small random rule sets, and the exhaustive search that the planner is held against."""

from dataclasses import replace
from heapq import heappop, heappush
from itertools import count

from characters.engine.advancement import quote, quote_all
from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.entries import Award, Fumble, Grant, Learn, Raise, Train, Unlock
from rules.book import Lineage, Prerequisite, Skill, Style, Talent
from rules.switches import Switches
from tests.cast import BOOK

HERITAGES = ["clansman", "zealot", "noble"]
LISTS = [*HERITAGES, *HERITAGES, "general", "general", "axes", "bows"]
SCORES = ["attribute:str", "skill:climb", "skill:swim", "skill:bows"]
PLENTY = Award(xp=10_000)


def talent(slug, tier, *tags, needs=(), **fields):
    asked = tuple(Prerequisite(score=score, at_least=least) for score, least in dict(needs).items())
    keys = {"slug": slug, "name": slug.title(), "tier": tier, "cost": "Passive"}
    return Talent(**keys, tags=tags or ("general",), prerequisites=asked, **fields)


def small_build(talents, *entries, strength=4, retired=(), **switches):
    """A Clansman trained in axes, whose every skill follows STR. Nothing judges the entries."""

    def skills(kind, *slugs):
        return {
            slug: kind(slug=slug, name=slug.title(), attribute="str", retired=slug in retired)
            for slug in slugs
        }

    book = replace(
        BOOK,
        attributes={"str": BOOK.attributes["str"]},
        lineages={"a": Lineage(slug="a", name="A", attributes={"str": strength})},
        heritages={slug: BOOK.heritages[slug] for slug in HERITAGES},
        skills=skills(Skill, "climb", "swim", "jump"),
        styles=skills(Style, "axes", "bows"),
        talents={rule.slug: rule for rule in talents},
    )
    choices = Choices(lineage="a", heritage="clansman", style="axes", skills=("jump",))
    return Build(book, choices, Switches(**switches), entries)


def random_case(dice, *, effects=()):
    """A character, legal or not, and up to three goals."""
    trains = bool(effects) or dice.random() < 0.4
    sizes = dice.choice([(3, 2), (4, 2, 1)] if trains else [(5, 3, 2), (5, 4, 3, 1), (6, 4, 3, 2)])
    talents = [
        talent(
            f"t{tier}{letter}",
            tier,
            *dict.fromkeys(dice.choices(LISTS, k=dice.choice([1, 2, 2]))),
            needs={dice.choice(SCORES): dice.randint(3, 6)}
            if trains and dice.random() < 0.5
            else {},
            retired=dice.random() < 0.04,
            effects=effects if dice.random() < 0.4 else (),
        )
        for tier, size in enumerate(sizes, 1)
        for letter in "abcdef"[:size]
    ]
    share = dice.choice([0, 0.3, 0.6])
    history = [
        dice.choice([Learn, Learn, Learn, Grant])(talent=rule.slug)
        for rule in talents
        if dice.random() < share / rule.tier**0.5
    ]
    extras = [Unlock(skill="climb"), Fumble(skill="swim"), Train(skill="climb")]
    build = small_build(
        talents,
        *history,
        *(entry for entry in extras if dice.random() < 0.2),
        strength=dice.randint(3, 5),
        retired=[slug for slug in ("bows", "swim") if dice.random() < 0.15],
        other_heritages=dice.random() < 0.8,
        general_is_tag=dice.random() < 0.4,
        score_cap=dice.choice([5, 6, 6]),
    )
    slugs, tiers = [rule.slug for rule in talents], [rule.tier**2 for rule in talents]
    return build, dice.choices(slugs, tiers, k=dice.randint(1, 3))


def least_xp(build, goals):
    """Dijkstra's search over single purchases, with `quote` as the only judge."""
    asked = {p.score for rule in build.book.talents.values() for p in rule.prerequisites}
    skills = sorted(score.removeprefix("skill:") for score in asked if score.startswith("skill:"))
    moves = [
        *(Learn(talent=slug) for slug in build.book.talents),
        *(Unlock(skill=slug) for slug in {"bows", *skills}),
        *(Train(skill=slug) for slug in skills),
        *([Raise(attribute="str")] if asked else []),
    ]
    order = count()
    queue, seen = [(0, next(order), (), build.after(PLENTY))], set()
    while queue:
        xp, _, bought, reached = heappop(queue)
        if all(goal in reached.talents for goal in goals):
            return xp
        for number, move in enumerate(moves):
            basket = tuple(sorted((*bought, number)))
            if basket not in seen and (offered := quote(reached, move)).allowed:
                seen.add(basket)
                heappush(
                    queue, (xp + offered.xp, next(order), basket, reached.after(offered.entry))
                )
    return None


def walked(build, route):
    """The Build at the end of the route, each step of which must be allowed at its price."""
    after, quotes = quote_all(build.after(PLENTY), [step.entry for step in route.steps])
    assert [reason.message for judged in quotes for reason in judged.reasons] == []
    assert [judged.xp for judged in quotes] == [step.xp for step in route.steps]
    assert sum(judged.xp for judged in quotes) == route.xp
    return after
