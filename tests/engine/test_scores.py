import pytest

from characters.engine.advancement import quote
from characters.engine.entries import Adjust, Award, Coin, Fumble, Raise, Train, Undo, Unlock
from characters.engine.sheet import derive
from tests.cast import BOOK
from tests.engine.making import against, changed, granted, made, score, sheet_of, then

JACK = granted("jack-of-all-trades")


def vitals(build):
    found = derive(build).vitals
    names = ("max_hp", "max_ip", "reactions", "speed", "rest_hp", "rest_ip", "initiative")
    return tuple(getattr(found, name).value for name in names)


@pytest.mark.parametrize(
    ("lineage", "expected"),
    [
        ("a", (65, 20, 6, 6, 10, 4, 65)),
        ("b", (40, 32, 5, 5, 8, 6, 55)),
        ("c", (50, 32, 7, 7, 9, 6, 70)),
        ("d", (50, 37, 6, 6, 9, 7, 65)),
        ("e", (70, 30, 6, 6, 11, 6, 60)),
        ("f", (60, 25, 6, 6, 10, 5, 65)),
    ],
)
def test_body_and_mind_round_down(lineage, expected):
    assert vitals(made(lineage=lineage)) == expected


def test_the_tens_digit_of_100_is_10():
    book = changed("lineages", "a", attributes=dict.fromkeys(BOOK.attributes, 100))
    assert vitals(made(book=book)) == (100, 50, 10, 10, 14, 10, 100)


def test_a_skill_is_its_attribute_if_trained_and_else_half():
    skills = ("athletics", "survival", "stealth", "one-handed", "finesse")
    assert [score(made(), skill) for skill in skills] == [70, 65, 32, 70, 32]


def test_a_skill_follows_its_attribute_whenever_that_was_raised():
    entries = [Raise(attribute="agi", points=3), Unlock(skill="stealth")]
    for order in (entries, entries[::-1]):
        build = made(*order, xp=35)
        assert (score(build, "stealth"), score(build, "riding"), build.xp) == (68, 34, 0)


@pytest.mark.parametrize(("skill", "trained"), [("stealth", 65), ("shields", 70)])
def test_skills_and_styles_are_unlocked_for_5_xp_and_trained_for_1(skill, trained):
    assert against(made(xp=20), Train(skill=skill)) == ["untrained"]
    build = made(Unlock(skill=skill), Train(skill=skill, points=4), xp=20)
    assert (score(build, skill), build.xp) == (trained + 4, 11)
    assert against(build, Unlock(skill=skill)) == ["duplicate"]


def test_a_purchase_may_reach_the_cap_and_not_pass_it():
    build = made(xp=1000)
    assert against(build, Train(skill="athletics", points=30)) == []
    assert against(build, Train(skill="athletics", points=31)) == ["cap"]
    assert against(build, Raise(attribute="str", points=30)) == []
    assert against(build, Raise(attribute="str", points=31)) == ["cap"]


def test_a_raise_that_wastes_bought_points_is_allowed_with_a_warning():
    build = made(Train(skill="athletics", points=29), xp=100)
    assert quote(build, Raise(attribute="str")).warnings == ()
    judged = quote(build, Raise(attribute="str", points=3))
    assert judged.warnings == ("Athletics is at the cap: this wastes 2 bought points.",)
    assert score(then(build, judged.entry), "athletics") == 100


def test_equipment_comes_after_the_cap():
    entries = Train(skill="perception", points=60), Raise(attribute="ins", points=3)
    sheet = sheet_of(made(*entries, xp=90), "open-helmet")
    assert sheet.skills["perception"].score.value == 95


def test_jack_of_all_trades_lifts_all_the_lowest_skills_to_the_next_value():
    build = made(*JACK)
    skills = ("alchemy", "bluff", "stealth", "perception")
    assert [score(build, skill) for skill in skills] == [32, 32, 32, 40]


def test_jack_of_all_trades_neither_lifts_nor_looks_at_styles():
    build = made(*JACK, lineage="b")
    # Untrained: STR styles 25, AGI 27, CHA 35. Athletics is trained.
    assert [score(build, s) for s in ("polearms", "finesse", "stealth")] == [25, 27, 35]


def test_jack_of_all_trades_is_worked_out_afresh():
    build = made(*JACK, skills=("athletics", "warfare", "riding"), xp=5)
    assert (score(build, "perception"), score(build, "bluff")) == (30, 30)
    assert score(then(build, Unlock(skill="perception")), "bluff") == 32


def test_fumbles_and_equipment_come_after_jack_of_all_trades():
    sheet = sheet_of(made(*JACK, Fumble(skill="bluff")), "full-great-helm")
    found = [sheet.skills[skill].score.value for skill in ("bluff", "alchemy", "perception")]
    assert found == [33, 32, 25]


def test_a_fumble_gives_a_free_point_that_is_kept_on_unlocking():
    build = made(Fumble(skill="stealth"), Fumble(skill="finesse"), xp=5)
    assert (score(build, "stealth"), score(build, "finesse"), build.xp) == (33, 33, 5)
    assert score(then(build, Unlock(skill="stealth")), "stealth") == 66


def test_a_fumble_at_the_cap_gives_nothing_even_later():
    build = made(Train(skill="athletics", points=30), Fumble(skill="athletics"), xp=30)
    assert score(then(build, Undo(entries=(0,))), "athletics") == 70


def test_a_fumble_is_never_for_an_attribute():
    assert against(made(), Fumble(skill="str")) == ["unknown"]


def test_any_award_is_allowed_that_leaves_no_balance_below_0():
    build = made(Award(xp=977), xp=3)
    assert [against(build, Award(xp=xp)) for xp in (0, -980, -981)] == [[], [], ["xp"]]
    assert [against(build, Coin(copper=copper)) for copper in (-6000, -6001)] == [[], ["coin"]]


@pytest.mark.parametrize(
    "entry",
    [
        Train(skill="athletics", points=-5),
        Raise(attribute="str", points=0),
        Unlock(skill="stealth", paid=-5),
        Award(xp=10**9),
        Award(xp=1, note="x" * 501),
        Undo(entries=()),
    ],
)
def test_an_entry_outside_its_limits_is_refused(entry):
    assert against(made(xp=50), entry) == ["unreadable"]


@pytest.mark.parametrize(
    ("talent", "lineage", "expected"),
    [
        ("endurance-training", "a", (70, 20, 6, 6, 10, 4, 65)),
        ("duelist", "a", (65, 20, 7, 6, 10, 4, 65)),
        ("high-stakes-neg", "a", (65, 20, 6, 6, 10, 4, 65)),
        ("high-stakes-neg", "b", (40, 32, 5, 5, 8, 6, 70)),
    ],
)
def test_talents_that_change_body_and_mind(talent, lineage, expected):
    assert vitals(made(*granted(talent), lineage=lineage)) == expected


def test_the_gms_adjustment_moves_a_number_and_is_listed_with_its_reason():
    sheet = derive(made(Adjust(target="attribute:con", amount=5, note="Troll blood")))
    assert (sheet.vitals.max_hp.value, sheet.skills["survival"].score.value) == (70, 70)
    assert sheet.exceptions == ["Adjusted CON by +5: Troll blood"]
    assert against(made(), Adjust(target="luck", amount=5)) == ["unknown"]


def test_a_retired_skill_leaves_the_sheets_of_those_who_never_took_it_up():
    book = changed("skills", "perception", retired=True)
    assert "perception" in derive(made(book=book)).skills
    other = made(*JACK, book=book, skills=("athletics", "warfare", "riding"))
    assert "perception" not in derive(other).skills
    assert score(other, "bluff") == 32
