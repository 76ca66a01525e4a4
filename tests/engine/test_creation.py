from dataclasses import replace

import pytest

from characters.engine.advancement import quote, replay
from characters.engine.build import Build
from characters.engine.choices import Choices, Persona
from characters.engine.creation import (
    STEPS,
    choice_gaps,
    draft_gaps,
    free_talents,
    opening_entries,
    with_heritage,
    with_opening,
)
from characters.engine.entries import Award, Buy, Learn, Start, Undo
from characters.engine.sheet import derive
from rules.switches import Switches
from tests.cast import BOOK
from tests.engine.making import BJORN, against, attack, learn, made, sheet_of


def gaps(**choices):
    return [(gap.step, gap.fault.rule) for gap in choice_gaps(made(**choices))]


def test_the_steps_are_the_books_seven():
    assert list(STEPS.values()) == [
        *("Lineage", "Body & Mind", "Heritage", "Skills"),
        *("Combat Styles", "Course of Life", "Equipment"),
    ]


def test_an_empty_draft_has_a_sheet_and_lacks_every_step_that_asks_something():
    build = Build(BOOK, Choices())
    steps = [gap.step for gap in draft_gaps(build, Persona())]
    assert steps == ["lineage", "heritage", "skills", "style", "life"]
    assert derive(build).vitals.max_hp.value == 0


def test_the_free_talent_costs_nothing_and_counts_in_the_pyramid_and_as_a_path():
    build = made(*learn("focus"), xp=15)
    assert (build.xp, build.pyramid) == (10, (2, 0, 0, 0))
    assert against(build, Learn(talent="blood-offering")) == []


@pytest.mark.parametrize("talent", ["", "focus", "vigil", "blood-offering", "shield-wall"])
def test_the_free_talent_is_of_tier_1_and_on_the_heritages_own_list(talent):
    assert gaps(talent=talent) == [("heritage", "creation")]


def test_a_general_talent_is_free_where_the_heritage_lists_it_too():
    assert gaps(talent="berserk") == []
    assert len(free_talents(BOOK, "clansman")) == 10


@pytest.mark.parametrize(
    "skills",
    [
        ("bluff", "riding"),
        ("bluff", "riding", "barter", "stealth"),
        ("bluff", "riding", "survival"),
        ("bluff", "riding", "riding"),
        ("bluff", "riding", "shields"),
    ],
)
def test_three_different_skills_are_chosen_beyond_the_heritages(skills):
    assert gaps(skills=skills) == [("skills", "creation")]


@pytest.mark.parametrize(
    ("style", "rule"),
    [("", "creation"), ("stealth", "creation"), ("one-handed-shield", "unknown")],
)
def test_exactly_one_style_is_chosen(style, rule):
    assert gaps(style=style) == [("style", rule)]


def test_a_mistyped_choice_is_offered_the_nearest_name():
    _, (problem,) = replay(BOOK, replace(BJORN, heritage="clansmen"), Switches(), [])
    assert (problem.rule, problem.entry) == ("unknown", None)
    assert "Did you mean Clansman?" in problem.message


def test_a_new_heritage_hands_back_the_picks_that_it_trains():
    choices = with_heritage(BJORN, BOOK.heritages["veteran"])
    assert choices.skills == ("perception",)
    assert "skills" in [gap.step for gap in choice_gaps(Build(BOOK, choices))]


@pytest.mark.parametrize(
    ("heritage", "memento", "item", "units"),
    [
        ("clansman", "a whetstone", "whetstone", 1),
        ("clansman", "North-Burn", "north-burn", 1),
        ("zealot", "a roll of clean bandages", "clean-bandages-x5", 5),
        ("commoner", "Iron cook-pot", "iron-pot", 1),
        ("commoner", "wood-axe", "hand-axe", 1),
        ("merchant", "Concealed dagger", "dagger", 1),
        ("outcast", "Rusted knife", "dagger", 1),
        ("veteran", "Notch-filled dagger", "dagger", 1),
        ("wanderer", "Hooded lantern", "lantern", 1),
    ],
)
def test_a_memento_is_the_gear_of_its_name_for_free(heritage, memento, item, units):
    sheet = derive(made(heritage=heritage, memento=memento))
    assert [(p.item.slug, p.units) for p in sheet.gear] == [(item, units)]
    assert sheet.copper == 100 * BOOK.heritages[heritage].silver


@pytest.mark.parametrize("text", ["Great Sword", "Rusted knife", "?"])
def test_any_other_memento_is_a_keepsake_in_the_players_words(text):
    (keepsake,) = derive(made(memento=text)).gear
    assert (keepsake.item.name, keepsake.item.damage) == (text, None)


def test_the_rusted_knife_fights_as_a_dagger():
    sheet = sheet_of(made(heritage="outcast", memento="Rusted knife"), "memento")
    assert attack(sheet, "memento:finesse").damage.value == 4


def usable(style, lineage, heritage):
    build = made(lineage=lineage, heritage=heritage)
    quotes = (quote(build, Buy(item=i.slug)) for i in BOOK.items.values() if style in i.styles)
    return [judged.entry.item for judged in quotes if judged.allowed and not judged.warnings]


def test_only_a_strong_merchant_can_start_with_a_two_handed_weapon():
    starts = [
        (li, h) for li in BOOK.lineages for h in BOOK.heritages if usable("two-handed", li, h)
    ]
    assert starts == [("a", "merchant"), ("c", "merchant"), ("e", "merchant")]


def test_a_wardens_purse_buys_a_sling_but_no_bow():
    assert usable("marksmanship", "c", "warden") == ["sling"]


def test_a_basket_beyond_the_purse_keeps_a_draft_unfinished():
    entries = opening_entries(BOOK, BJORN, Switches(), {"long-sword": 1, "torch-x3": 2})
    build = Build(BOOK, BJORN, entries=entries)
    (gap,) = draft_gaps(build, Persona(name="Bjorn"))
    assert (gap.step, build.units["torch-x3"]) == ("equipment", 6)
    assert "17 sp more" in gap.fault.message


def test_only_the_first_entry_opens_the_purse():
    assert made(Start(copper=7, xp=3), xp=50).xp == 3
    assert against(made(Award(xp=1)), Start(copper=7)) == ["duplicate"]


def test_stating_the_opening_purse_keeps_each_undo_on_its_entry():
    entries = with_opening(made(Award(xp=5), Award(xp=7), Undo(entries=(0,))))
    assert entries[0] == Start(copper=6000)
    assert Build(BOOK, BJORN, entries=entries).xp == 7
