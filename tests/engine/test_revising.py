from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from characters.engine.advancement import quote
from characters.engine.entries import (
    Award,
    Buy,
    Choose,
    Coin,
    Learn,
    Raise,
    Rechoose,
    Sell,
    Start,
    Train,
    Undo,
    Unlock,
    Use,
)
from characters.engine.revising import clearing_the_way, undo_with_dependents
from tests.cast import BOOK
from tests.engine.making import BJORN, COMMONER, against, learn, made, score, then

STEALTH = [Unlock(skill="stealth"), Train(skill="stealth", points=3)]


def undo(*places):
    return Undo(entries=places)


def rechoose(**choices):
    return Rechoose(choices=replace(BJORN, **choices))


def test_an_undo_refunds_the_price_and_takes_the_gain():
    build = made(*STEALTH, undo(0, 1), xp=8)
    assert (build.xp, score(build, "stealth")) == (8, 32)


def test_an_undo_refunds_what_was_paid_and_not_the_listed_price():
    assert made(Buy(item="mace", paid=123), undo(0)).copper == 6000


def test_naming_an_entry_twice_refunds_it_once():
    assert made(Buy(item="mace"), undo(0, 0)).copper == 6000


@pytest.mark.parametrize(
    ("entries", "rule", "resting"),
    [
        (STEALTH, "untrained", 1),
        (learn("focus", "cleave"), "pyramid", 1),
        (learn("vigil", "focus", "guardian"), "tag-path", 2),
        ([Unlock(skill="shields"), *learn("shield-bash")], "style", 1),
        ([Unlock(skill="disguise"), *learn("merciless", "disguise-mastery")], "prerequisite", 2),
        ([Award(xp=10), Raise(attribute="str", points=3)], "xp", 1),
        ([Coin(copper=1500), Buy(item="long-sword")], "coin", 1),
        ([Buy(item="torch-x3"), Use(item="torch-x3")], "possession", 1),
    ],
)
def test_an_undo_is_refused_for_what_rests_on_it_and_offered_with_it(entries, rule, resting):
    build = made(*entries, xp=20)
    assert [(r.rule, r.entry) for r in quote(build, undo(0)).reasons] == [(rule, resting)]
    assert undo_with_dependents(build, [0]) == undo(0, resting)


def test_a_refused_undo_names_the_rule_of_more():
    (reason,) = quote(made(*learn("focus", "cleave"), xp=15), undo(0)).reasons
    assert "Rule of More" in reason.message


def test_an_old_entry_can_be_undone_when_something_newer_bears_its_load():
    assert against(made(*learn("focus", "cleave", "expert"), xp=20), undo(0)) == []


@pytest.mark.parametrize("place", [0, 1, 2, 3])
def test_the_opening_an_undone_entry_an_undo_and_the_future_cannot_be_undone(place):
    build = made(Start(copper=0), Award(xp=5), undo(1))
    assert against(build, undo(place)) == ["undo"]
    assert undo_with_dependents(build, [place]) is None


def test_there_is_no_undo_of_nothing():
    assert undo_with_dependents(made(), []) is None


def test_dependents_are_followed_all_the_way():
    sale = Sell(item="mace", copper=9000)
    build = made(Buy(item="mace"), sale, Buy(item="long-sword"), Award(xp=1))
    assert undo_with_dependents(build, [0]) == undo(0, 1, 2)


def test_a_dependent_that_turns_out_spare_is_kept():
    entries = Award(xp=10), Raise(attribute="str"), Train(skill="athletics")
    assert undo_with_dependents(made(*entries, xp=1), [0]) == undo(0, 1)


def test_a_new_heritage_settles_the_difference_in_purses():
    build = made(Buy(item="sling"), rechoose(heritage="merchant", talent="beauty"))
    assert (build.copper, score(build, "survival"), score(build, "barter")) == (11_500, 32, 60)
    assert then(build, undo(1)).copper == 5500


def test_new_choices_must_be_legal_themselves():
    assert against(made(), rechoose(heritage="merchant")) == ["creation"]
    assert clearing_the_way(made(), rechoose(heritage="merchant")) is None


def test_a_clear_way_needs_no_undo():
    assert clearing_the_way(made(), rechoose(lineage="b")) == [rechoose(lineage="b")]


@pytest.mark.parametrize(
    ("entries", "choices", "rule", "undone"),
    [
        (learn("focus", "swift-blade"), {"style": "finesse"}, "style", 1),
        ([Train(skill="one-handed")], {"style": "finesse"}, "untrained", 0),
        ([Unlock(skill="finesse")], {"style": "finesse"}, "duplicate", 0),
        (learn("berserk"), {"talent": "berserk"}, "duplicate", 0),
        ([Buy(item="hand-axe"), Buy(item="sling")], COMMONER, "coin", 1),
    ],
)
def test_the_way_to_new_choices_is_cleared_of_what_rests_on_the_old(entries, choices, rule, undone):
    build, wanted = made(*entries, xp=20), rechoose(**choices)
    assert against(build, wanted) == [rule]
    assert clearing_the_way(build, wanted) == [undo(undone), wanted]


def test_changes_of_choices_are_undone_latest_first():
    build = made(rechoose(lineage="b"), rechoose(lineage="c"))
    assert against(build, undo(0)) == ["undo"]
    assert undo_with_dependents(build, [0]) == undo(0, 1)
    assert then(build, undo(1)).choices.lineage == "b"


def test_reopening_another_step_keeps_what_was_named_for_the_free_talent():
    build = made(Choose(talent="bird-man", choice="Rook"), heritage="warden", talent="bird-man")
    build = then(build, Rechoose(choices=replace(build.choices, lineage="c")))
    assert build.talents["bird-man"].choice == "Rook"
    build = then(build, Rechoose(choices=replace(build.choices, talent_choice="Owl")))
    assert build.talents["bird-man"].choice == "Owl"


def test_a_purchase_gives_way_before_xp_that_was_taken_away():
    build = made(Award(xp=10), *learn("focus"), Award(xp=20), Award(xp=-20))
    assert undo_with_dependents(build, [0]) == undo(0, 1)
    assert undo_with_dependents(build, [2]) == undo(2, 3)


def test_new_choices_warn_of_bought_points_that_the_cap_would_swallow():
    build = made(Train(skill="warfare", points=30), xp=30)
    assert quote(build, rechoose(lineage="b")).warnings == (
        "Warfare is at the cap: this wastes 10 bought points.",
    )
    assert quote(build, rechoose(lineage="d")).warnings == ()


def any_pyramid(rng):
    """Ten talents, each from the highest tier that has room."""
    build = made(xp=200)
    talents = rng.sample(list(BOOK.talents.values()), len(BOOK.talents))
    entries = [Learn(talent=t.slug) for t in sorted(talents, key=lambda talent: -talent.tier)]
    for _ in range(10):
        build = then(build, next(entry for entry in entries if quote(build, entry).allowed))
    return build


@pytest.mark.parametrize("seed", range(6))
def test_no_undo_of_a_talent_could_take_less_xp_with_it(seed):
    build = any_pyramid(Random(seed))
    places = range(len(build.entries))

    def price(entries):
        return sum(build.entries[place].paid for place in entries)

    every = sorted((c for size in places for c in combinations(places, size + 1)), key=price)
    for place in places:
        least = next(c for c in every if place in c and quote(build, undo(*c)).allowed)
        assert price(undo_with_dependents(build, [place]).entries) == price(least)
