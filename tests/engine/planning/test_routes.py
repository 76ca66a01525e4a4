from dataclasses import replace
from itertools import combinations

import pytest

from characters.engine.advancement import quote
from characters.engine.entries import Fumble, Learn
from characters.engine.mapping.prospects import talent_statuses
from characters.engine.planning.obstacles import GAVE_UP
from characters.engine.planning.routes import plan
from characters.engine.talents import why_idle
from rules.switches import Switches
from tests.cast import BOOK, case
from tests.engine.making import learn, made, then
from tests.engine.planning.small_rules import PLENTY, small_build, talent, walked

BJORN = case("bjorn").build
SUMMITS = [slug for slug, rule in BOOK.talents.items() if rule.tier == 4]
SWITCHED = [
    {},
    {"other_heritages": False},
    {"general_is_tag": True},
    {"general_is_tag": True, "other_heritages": False},
    {"defenses_need_talents": True, "spells_need_spell_craft": False, "score_cap": None},
    {"score_cap": 45},
]


def names(route):
    return [step.name for step in route.steps]


@pytest.mark.parametrize(
    ("goal", "xp"), [("berserk", 5), ("peak-vision", 15), ("durable", 45), ("battle-plan", 95)]
)
def test_the_first_talent_of_each_tier_costs_what_the_rule_of_more_asks(goal, xp):
    assert plan(BJORN, [goal]).xp == xp


def test_a_route_includes_the_unlocks_points_and_raises_that_it_needs():
    assert "Unlock Shields" in names(plan(BJORN, ["shield-wall"]))
    plain = min(BOOK.lineages.values(), key=lambda lineage: lineage.attributes["cha"])
    route = plan(case("bjorn", lineage=plain.slug).build, ["sirens-call"])
    assert f"Raise CHA by {60 - plain.attributes['cha']}" in names(route)
    assert "Unlock Disguise" in names(plan(BJORN, ["disguise-mastery"]))


@pytest.mark.parametrize("options", SWITCHED, ids=str)
def test_three_tier_4_goals_have_a_legal_route_with_nothing_idle(options):
    build = case("maren", options).build
    for goals in list(combinations(SUMMITS, 3))[::11]:
        route = plan(build, goals)
        after = walked(build, route)
        assert route.is_cheapest
        assert set(goals) <= {*after.talents, *route.unreachable}
        assert not [s.name for s in route.steps if s.is_filler and why_idle(after, s.talent)]


@pytest.mark.parametrize("options", SWITCHED, ids=str)
def test_the_map_calls_ready_exactly_what_a_quote_allows(options):
    build = case("bjorn-100-xp", options).build.after(PLENTY)
    for slug, status in talent_statuses(build).items():
        assert (status.state == "ready") == quote(build, Learn(talent=slug)).allowed
        assert bool(status.why) == (status.state in ("locked", "unreachable"))


def test_fillers_come_from_the_characters_own_lists():
    for name in ("bjorn", "maren", "ysolde"):
        build = case(name).build
        own = {build.choices.heritage, build.choices.style, "general"}
        fillers = [step.talent for step in plan(build, ["durable"]).steps if step.is_filler]
        assert fillers
        assert all(own & set(filler.tags) for filler in fillers)


def test_a_pick_that_would_cost_more_is_left_out():
    assert plan(BJORN, ["peak-vision"], picks=["shield-bash"]).xp == 15


def test_past_its_limit_the_search_gives_its_best_route_and_says_so():
    # Each goal's own path takes 4 XP of training, and one unlock of 5 XP would open both.
    build = small_build(
        [
            *(talent(f"base{n}", 1) for n in range(3)),
            talent("prayer", 1, "zealot", needs={"skill:jump": 8}),
            talent("manners", 1, "noble", needs={"skill:axes": 8}),
            talent("left", 2, "zealot", "bows"),
            talent("right", 2, "noble", "bows"),
        ]
    )
    routes = [plan(build, ["left", "right"], limit=limit) for limit in range(20)]
    assert routes[0].unreachable["left"] == GAVE_UP
    whole = [route for route in routes if not route.unreachable]
    assert all({"left", "right"} <= set(walked(build, route).talents) for route in whole)
    assert {route.xp for route in whole if route.is_cheapest} == {40}
    assert 43 in {route.xp for route in whole if not route.is_cheapest}


@pytest.mark.parametrize(
    ("rules", "switches", "reason"),
    [
        ([talent("goal", 1, retired=True)], {}, "no longer on offer"),
        ([talent("gaol", 1)], {}, "Did you mean Gaol?"),
        ([talent("goal", 1, "noble")], {"other_heritages": False}, "Only for the Noble heritage"),
        ([talent("goal", 1, needs={"attribute:str": 9})], {"score_cap": 6}, "past the cap of 6"),
        ([talent("goal", 2, "noble"), talent("a", 1)], {}, "needs a tier 1 Noble talent"),
        (
            [talent("goal", 2), talent("a", 1)],
            {},
            "2 more tier 1 talents, and you can reach only 1",
        ),
    ],
)
def test_an_unreachable_goal_says_why(rules, switches, reason):
    assert reason in plan(small_build(rules, **switches), ["goal"]).unreachable["goal"]


def test_renaming_every_talent_changes_no_price():
    renamed = {
        f"x{n}": replace(rule, slug=f"x{n}", name=f"X{n}", pack="ours", idle_beside="")
        for n, rule in enumerate(BOOK.talents.values())
    }
    slugs = dict(zip(BOOK.talents, renamed, strict=True))
    choices = replace(BJORN.choices, talent=slugs[BJORN.choices.talent])
    build = type(BJORN)(replace(BOOK, talents=renamed), choices, Switches())
    theirs = talent_statuses(build)
    assert all(theirs[slugs[slug]].xp == ours.xp for slug, ours in talent_statuses(BJORN).items())


@pytest.mark.parametrize(("fumbles", "is_cheapest"), [(0, True), (19, True), (20, False)])
def test_jack_of_all_trades_casts_doubt_only_where_it_could_spare_an_unlock(fumbles, is_cheapest):
    # Disguise is 27 before its fumbles, and would be lifted to 30.
    stumbles = [Fumble(skill="disguise")] * fumbles
    build = made(*stumbles, *learn("merciless", "focus"), xp=99, lineage="c")
    route = plan(build, ["jack-of-all-trades", "disguise-mastery"])
    assert (route.xp, route.is_cheapest) == (25, is_cheapest)
    jack = then(build, *learn("jack-of-all-trades"))
    assert quote(jack, Learn(talent="disguise-mastery")).allowed != is_cheapest
