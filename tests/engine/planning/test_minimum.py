"""The planner against exhaustive search, on seeded random rule sets."""

from random import Random

import pytest

from characters.engine.planning.routes import distances, plan, swaps
from rules.effects import LiftLowestSkills
from tests.engine.planning.small_rules import least_xp, random_case, walked

pytestmark = pytest.mark.slow


def cases(batch, size=25, **options):
    return (
        random_case(Random(seed), **options) for seed in range(batch * size, (batch + 1) * size)
    )


@pytest.mark.parametrize("batch", range(8))
def test_a_route_is_legal_and_costs_the_true_minimum(batch):
    for build, goals in cases(batch):
        route = plan(build, goals)
        owned = walked(build, route).talents
        assert route.is_cheapest
        assert {goal for goal in goals if goal not in owned} == set(route.unreachable)
        assert all(route.unreachable.values())
        assert (None if route.unreachable else route.xp) == least_xp(build, goals)


def test_the_distance_to_a_talent_is_the_price_of_its_route():
    for build, _ in cases(0, size=60):
        for slug, distance in distances(build).items():
            route = plan(build, [slug])
            assert distance.xp == (None if route.unreachable else route.xp)
            assert distance.obstacle == route.unreachable.get(slug, "")


def test_every_swap_on_offer_is_kept_and_keeps_the_price():
    swapped = 0
    for build, goals in cases(0, size=150):
        route = plan(build, goals)
        on_offer = swaps(build, goals)
        for filler, others in on_offer.items():
            for other in others:
                picks = [other.slug, *(slug for slug in on_offer if slug != filler)]
                changed = plan(build, goals, picks)
                walked(build, changed)
                assert (changed.xp, set(swaps(build, goals, picks))) == (route.xp, set(picks))
                swapped += 1
    assert swapped > 50


def test_routes_stay_legal_where_talents_lift_the_lowest_skills():
    for build, goals in cases(0, size=300, effects=(LiftLowestSkills(),)):
        route = plan(build, goals)
        assert set(goals) <= {*walked(build, route).talents, *route.unreachable}


def test_a_route_that_a_lift_could_undercut_is_not_called_the_cheapest():
    doubted = 0
    for build, goals in cases(0, size=60, effects=(LiftLowestSkills(),)):
        route = plan(build, goals)
        if route.is_cheapest and not route.unreachable:
            assert route.xp == least_xp(build, goals)
        doubted += not route.is_cheapest
    assert 0 < doubted < 30


def test_a_distance_that_a_lift_could_undercut_is_not_called_the_least():
    doubted = 0
    for build, _ in cases(0, size=60, effects=(LiftLowestSkills(),)):
        for slug, distance in distances(build).items():
            route = plan(build, [slug])
            if distance.xp is not None:
                assert (distance.xp, distance.is_least) == (route.xp, route.is_cheapest)
                doubted += not distance.is_least
    assert doubted
