"""Name, player and story, in the sixth step and ever after."""

import pytest

from characters.engine.choices import Persona
from characters.engine.entries import Learn


def test_going_on_saves_what_was_typed(blank):
    page = blank.open("life").press("Next", name="Åsa", player="Kim", story="One\r\nTwo")
    assert page.path.endswith("/equipment/")
    assert blank.record.persona == Persona(name="Åsa", player="Kim", story="One\nTwo")


def test_a_forged_next_step_leads_nowhere_else(blank):
    assert blank.open("life").press("Save", then="/elsewhere/").path.endswith("/life/")


@pytest.mark.parametrize("name", ["x" * 121, "a\0b"])
def test_a_bad_name_loses_none_of_the_story(blank, name):
    page = blank.refuses(blank.open("life"), "Save", name=name, story="Hours of work")
    assert (page.status, page.form("Save")[1]["story"]) == (422, "Hours of work")


def test_a_story_typed_while_the_draft_was_finished_elsewhere_is_saved(draft):
    old = draft.open("life")
    draft.open("review").press("Finish")
    old.press("Save", story="Late")
    assert draft.record.persona.story == "Late"


def test_an_old_tab_saves_its_text_and_rolls_back_no_purchase(tab):
    old = tab.open("story")
    tab.has(Learn(talent="berserk"), xp=5)
    tab.open("story").press("Save", player="Kim")
    old.press("Save", story="New")
    assert "berserk" in tab.build.talents
    assert (tab.record.persona.player, tab.record.persona.story) == ("Kim", "New")


def test_the_later_of_two_edits_is_told_and_keeps_its_text(tab):
    first, second = tab.open("story"), tab.open("story")
    first.press("Save", story="First")
    told = tab.refuses(second, "Save", story="Second")
    assert "saved elsewhere First" in told.text
    told.press("Save")
    assert tab.record.persona.story == "Second"


def test_a_finished_character_keeps_a_name(tab):
    assert "needs a name" in tab.refuses(tab.open("story"), "Save", name=" ").text


def test_markup_in_a_name_stays_text_on_every_tab(tab):
    name = '<img src=x onerror="y">{{ 1 }}'
    tab.open("story").press("Save", name=name, player=name, story=name)
    tab.has(xp=1)
    for route in ("sheet", "advance", "talents", "gear", "history", "more"):
        page = tab.open(route)
        assert name in page.text
        assert not page.html.select("[onerror]")
