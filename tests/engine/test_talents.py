import pytest

from characters.engine.advancement import quote, replay
from characters.engine.entries import (
    Adjust,
    Award,
    Choose,
    Gain,
    Grant,
    Learn,
    Raise,
    Train,
    Unlock,
)
from characters.engine.sheet import derive
from characters.engine.talents import prerequisite_faults
from rules.effects import Add
from rules.switches import Switches
from tests.cast import BOOK
from tests.engine.making import (
    BJORN,
    against,
    changed,
    granted,
    learn,
    made,
    sheet_of,
    then,
    why_not,
)

# With the free talent, the least that stands under a first talent of tier 2, 3 and 4.
UNDER_2 = learn("focus")
UNDER_3 = learn("focus", "overdrive", "cleave", "empower")
UNDER_4 = [*UNDER_3, *learn("expert", "harrying-strike", "tempo", "duelist")]


@pytest.mark.parametrize(
    ("under", "talent", "price", "total"),
    [
        ([], "focus", 5, 5),
        (UNDER_2, "cleave", 10, 15),
        (UNDER_3, "tempo", 15, 45),
        (UNDER_4, "battle-plan", 20, 95),
    ],
)
def test_the_cheapest_first_talent_of_each_tier(under, talent, price, total):
    assert quote(made(*under, xp=total), Learn(talent=talent)).xp == price
    assert made(*under, Learn(talent=talent), xp=total).xp == 0
    assert against(made(*under, xp=total - 1), Learn(talent=talent)) == ["xp"]


@pytest.mark.parametrize(
    ("owned", "talent", "needs"),
    [
        ([], "cleave", "a second tier 1 talent first (5 XP)"),
        (learn("focus", "cleave"), "empower", "a third tier 1 talent first (5 XP)"),
        ([], "tempo", "2 more tier 1 talents and 2 tier 2 talents first (30 XP)"),
        (UNDER_4[:-1], "battle-plan", "a second tier 3 talent first (15 XP)"),
    ],
)
def test_a_tier_holds_fewer_than_the_tier_below(owned, talent, needs):
    assert why_not(made(*owned, xp=200), Learn(talent=talent)) == [
        f"Needs {needs}, by the Rule of More."
    ]


def test_a_talent_on_two_lists_is_bought_once_and_opens_both_paths():
    build = made(*learn("endurance-training"), xp=50)
    assert against(build, Learn(talent="endurance-training")) == ["duplicate"]
    assert against(build, Learn(talent="guardian")) == []
    assert against(build, Learn(talent="tide-caller")) == []


def test_the_free_talent_cannot_be_bought_again():
    assert against(made(xp=5), Learn(talent="tribal-ferocity")) == ["duplicate"]


def test_a_heritages_higher_talent_needs_its_tag_in_the_tier_directly_below():
    assert against(made(*UNDER_2, xp=50), Learn(talent="guardian")) == ["tag-path"]
    build = made(*learn("focus", "overdrive", "harrying-strike", "empower"), xp=100)
    assert why_not(build, Learn(talent="avalanche-strike")) == [
        "Needs a tier 2 Clansman talent first, for its tag path."
    ]


def test_one_open_list_is_enough():
    assert against(made(*UNDER_2, xp=50), Learn(talent="defensive-stance")) == []


def test_a_styles_list_opens_with_training_and_needs_no_path():
    build = made(*UNDER_2, xp=50)
    assert against(build, Learn(talent="shield-wall")) == ["style"]
    assert against(then(build, Unlock(skill="shields")), Learn(talent="shield-wall")) == []


def test_every_reason_is_given_at_once():
    reasons = against(made(lineage="d"), Learn(talent="sirens-call"))
    assert reasons == ["pyramid", "tag-path", "prerequisite", "xp"]


def test_disguise_mastery_needs_disguise_50():
    build = made(*learn("merciless"), Unlock(skill="disguise"), xp=50, lineage="c")
    assert against(build, Learn(talent="disguise-mastery")) == []
    untrained = made(*learn("merciless"), xp=50, lineage="b")
    assert why_not(untrained, Learn(talent="disguise-mastery")) == [
        "Needs Disguise 50; the score is 40."
    ]


def test_sirens_call_needs_cha_60():
    path = learn("beauty", "focus", "shadow-step", "cleave")
    build = made(*path, Raise(attribute="cha", points=9), xp=200, lineage="e")
    assert against(build, Learn(talent="sirens-call")) == ["prerequisite"]
    assert against(then(build, Raise(attribute="cha")), Learn(talent="sirens-call")) == []


def test_a_purchase_may_not_shrink_the_lift_on_which_a_prerequisite_rests():
    """At 100 in all else but LOG 40, the LOG skills are lifted from 20 to Warfare's 40 + 10."""
    attributes = dict.fromkeys(BOOK.attributes, 100) | {"log": 40}
    book = changed("lineages", "a", attributes=attributes)
    entries = [*granted("jack-of-all-trades"), Train(skill="warfare", points=10)]
    build = made(*entries, *learn("merciless", "disguise-mastery"), xp=50, book=book)
    assert against(build, Unlock(skill="history")) == ["prerequisite"]


def test_the_talents_that_record_a_choice():
    assert {talent.slug for talent in BOOK.talents.values() if talent.choice} == {
        *("battle-scarred", "weapon-spec", "heirloom-relic", "guardian-resilience"),
        *("animal-husbandry", "bird-man", "familiar"),
    }


def test_an_open_choice_is_a_reminder_and_can_be_made_later():
    build = made(heritage="warden", talent="bird-man")
    assert derive(build).faults == []
    assert derive(build).warnings == ["Bird-man still needs its choice: bird."]
    named = derive(then(build, Choose(talent="bird-man", choice="Rook")))
    assert (named.talents[0].choice, named.warnings) == ("Rook", [])


def test_weapon_spec_is_for_a_weapon_that_exists():
    build = made(*learn("vigil"), xp=50)
    assert against(build, Learn(talent="weapon-spec", choice="Hand Axe")) == []
    assert against(build, Learn(talent="weapon-spec", choice="Bedroll")) == ["unknown"]
    assert against(build, Choose(talent="weapon-spec", choice="Hand Axe")) == ["prerequisite"]


def test_limited_uses_and_when_they_come_back():
    rules = [*BOOK.talents.values(), *BOOK.items.values()]
    rules += [heritage.trait for heritage in BOOK.heritages.values()]
    nightly = [
        *("Slayer's Fury", "Healing Touch", "Death Awakens", "Expert", "Gadgeteer"),
        *("Master Tactician", "Naturalistic Bolster", "Cursed Rebirth", "Grim Resolve"),
        *("Cursed Insight", "Marrow-Bone Flute", "Fate's Embrace"),
    ]
    others = dict.fromkeys(("Vanguard Bracers", "Unyielding Spirit"), "encounter")
    others["Field Repairs"] = "short-rest"
    assert {r.name: r.uses.per for r in rules if r.uses} == dict.fromkeys(nightly, "night") | others


@pytest.mark.parametrize(
    ("owned", "talent", "idle"),
    [
        ([], "dodge", True),
        ([], "blocker", True),
        ([], "parry", False),
        ([], "abyssal-affinity", True),
        (["spell-craft"], "abyssal-affinity", False),
        ([], "toughened-resolve", False),
        (["imp-tough-resolve"], "toughened-resolve", True),
    ],
)
def test_a_talent_that_would_do_nothing_is_allowed_with_a_warning(owned, talent, idle):
    judged = quote(made(*granted(*owned)), Grant(talent=talent))
    assert (judged.allowed, bool(judged.warnings)) == (True, idle)


@pytest.mark.parametrize("slug", ["hex-craft-novice", "fake-attack"])
def test_a_talent_too_thin_to_automate_changes_no_number(slug):
    before, after = derive(made()), derive(made(*granted(slug)))
    for part in ("attributes", "vitals", "defense", "trainable", "attacks"):
        assert getattr(after, part) == getattr(before, part)


def test_a_grant_is_free_and_stands_outside_the_pyramid_and_the_paths():
    build = made(*granted("vigil", "battle-plan"), *learn("focus"), xp=50)
    assert (build.xp, build.pyramid, derive(build).faults) == (45, (2, 0, 0, 0), [])
    assert against(build, Learn(talent="guardian")) == ["tag-path"]


def test_a_retired_talent_is_off_sale_and_still_works_for_its_owners():
    book = changed("talents", "endurance-training", retired=True)
    assert against(made(xp=5, book=book), Learn(talent="endurance-training")) == ["unknown"]
    owner = made(Learn(talent="endurance-training", paid=5), xp=5, book=book)
    assert derive(owner).vitals.max_hp.value == 70


def test_a_replay_reports_a_faulty_entry_applies_it_and_goes_on():
    entries = [Award(xp=20), *learn("cleave", "focsu", "focus")]
    build, problems = replay(BOOK, BJORN, Switches(), entries)
    assert [(problem.entry, problem.rule) for problem in problems] == [
        (1, "pyramid"),
        (2, "unknown"),
    ]
    assert (build.xp, build.pyramid) == (5, (2, 1, 0, 0))


@pytest.mark.parametrize(
    ("entry", "left_out"),
    [
        (Adjust(target="skill:disguise", amount=10), "the GM's adjustments"),
        (Adjust(target="attribute:log", amount=20), "the GM's adjustments"),
        (Gain(item="dagger"), "gear"),
    ],
)
def test_a_prerequisite_says_why_the_sheet_shows_more(entry, left_out):
    book = changed("items", "dagger", effects=(Add(targets=("skill:disguise",), amount=10),))
    build = made(entry, book=book)
    assert sheet_of(build, state={"equipped:dagger": 1}).skills["disguise"].score.value == 40
    [fault] = prerequisite_faults(build, book.talents["disguise-mastery"])
    assert fault.message == (
        f"Needs Disguise 50; the score is 30 without {left_out}, which prerequisites do not count."
    )
