import pytest

from characters.engine.entries import Train
from tests.web.doing import ticked

pytestmark = pytest.mark.slow


def test_a_new_lineage_is_previewed_with_what_it_breaks(tab):
    page = tab.refuses(tab.propose("rechoose"), "Preview", lineage="b")
    assert "STR 70 to 50: your Hand Axe needs 51." in page.text_of("#preview")
    page.press("Change")
    assert tab.sheet.vitals.max_hp.value == 40


def test_a_change_is_an_entry_that_can_be_undone(tab):
    before = tab.sheet
    page = tab.propose("rechoose").press("Change", heritage="noble", talent="beauty")
    assert tab.build.copper == 5600
    page.follow("Undo").press("Undo")
    assert tab.sheet == before


def test_a_skill_with_bought_points_goes_only_with_them(tab):
    tab.has(Train(skill="warfare", points=4), xp=4)
    page = tab.refuses(tab.propose("rechoose"), "Change", skill_2="riding")
    assert "Also undo what rests on it: Trained Warfare by 4" in page.text
    page.press("Change", **ticked(page))
    assert (tab.build.xp, tab.score("warfare"), tab.score("riding")) == (4, 30, 65)


def test_choices_that_the_steps_would_refuse_are_refused(tab):
    page = tab.refuses(tab.propose("rechoose"), "Change", heritage="veteran")
    assert "Veteran already trains Athletics" in page.text
    assert "not a tier 1 Veteran talent" in page.text


def test_an_unchanged_form_asks_for_a_change(tab):
    assert "at least one choice" in tab.refuses(tab.propose("rechoose"), "Change").text


def test_an_old_tab_is_told_before_it_overwrites_a_newer_choice(tab):
    old = tab.propose("rechoose")
    tab.propose("rechoose").press("Change", lineage="e")
    told = tab.refuses(old, "Change", style="polearms")
    assert "changed after you opened this" in told.text
    assert told.form("Change")[1]["style"] == "polearms"
