"""Building through the real forms."""

import pytest
from django.test import Client

from characters.marrow.operations.building import start_draft
from characters.models import Character
from characters.operations.acting import Intent
from tests.marrow.cast import read, reloaded, wren
from tests.web.doing import Tab
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


@pytest.fixture
def blank(owner):
    return Tab(start_draft(Intent(owner), "base"))


def test_a_visitor_builds_wren_and_takes_the_higher_level(book):
    page = open_page(Client(), "/marrow/")
    assert not Character.objects.exists()
    page = page.press("Base level")
    for stat in ["Force", "Body", "Speed"] * 2 + ["Intel", "Feel", "Experience", "Impression"]:
        page = page.press(f"Raise {stat}")
    page = page.follow("Next: Weapons").press("Shortsword").press("Dagger")
    page = page.follow("Next").press("Tactics").press("Marrow").follow("Next").press("Parry")
    page = page.follow("Next").press("Next", name="Wren", profession="Thief").press("Finish")
    character = Character.objects.get()
    assert (reloaded(character), character.is_draft) == (read().sheet, False)

    page = page.press("Take the higher level")
    for stat in ("Body", "Body", "Speed", "Feel"):
        page = page.press(f"Raise {stat}")
    page = page.follow("Next: Abilities").press("Strong Skin").press("Rapid")
    page = page.follow("Next: Actions").press("Towards").press("Accelerate").press("Strike True")
    assert page.follow("Done").path == f"/characters/{character.pk}/"
    assert reloaded(character) == read("wren-higher").sheet


def test_a_finished_character_is_renamed_from_more_and_goes_back_to_the_sheet(owner):
    tab = Tab(wren(owner))
    page = tab.open("more").follow("Name and story").press("Done", name="Rook")
    assert (page.path, page.text_of("h1")) == (tab.open("sheet").path, "Rook")


def test_a_second_heavy_weapon_is_locked_in_words_that_a_phone_shows(owner):
    page = Tab(wren(owner, carried=["war-bow"])).open("marrow_step", "weapons")
    why = "Only one Heavy weapon can be carried, and you have the War Bow."
    assert (page.text_of("#carried ~ .why"), page.text.count(why)) == (why, 1)


def test_one_click_sent_twice_makes_one_legal_character(player):
    form = open_page(player, "/").form("A random Marrow")
    assert all("complete and legal" in send(player, *form).text for _ in range(2))
    assert Character.objects.count() == 1


def test_a_form_sent_twice_acts_once_and_an_old_tab_undoes_nothing(blank):
    old, form = blank.open("marrow_step", "stats"), blank.open("marrow_step", "stats").form("Raise")
    for _ in range(2):
        send(blank.client, *form)
    assert "8 of 10 points left" in old.press("Raise Body").text


def test_a_locked_option_says_why_and_refuses_for_the_same_reason(owner):
    tab = Tab(wren(owner, "wren-higher", abilities=[]))
    page, why = tab.open("marrow_step", "abilities"), "Needs Speed 5 (you have 4)."
    assert page.text_of("#abilities-wallrunning .why") == why
    assert page.press("Wallrunning").text_of("#messages") == why
    assert reloaded(tab.character).build.choices.abilities == ()


def test_lowering_a_stat_keeps_the_ability_and_flags_it(owner):
    tab = Tab(wren(owner, "wren-higher", abilities=["rapid", "kiting"]))
    tab.open("marrow_step", "stats").press("Lower Speed")
    assert "Kiting needs Speed 4 (you have 3). Go to Abilities" in tab.open("sheet").text


def test_a_speciality_is_needed_stays_text_and_can_be_given_up(blank):
    page = blank.open("marrow_step", "talents")
    assert "Name a field of study" in page.press("Take Knowledge", speciality=" ").text
    assert "60 letters at most" in page.press("Take Knowledge", speciality="x" * 61).text
    page = page.press("Take Knowledge", speciality="<b>law</b>: old")
    assert "already" in page.press("Take Knowledge", speciality="<B>LAW</B>: old").text
    page.press("Take Knowledge", speciality="herbs").press("✓ Knowledge: <b>law</b>: old")
    assert reloaded(blank.character).build.choices.talents == ("knowledge: herbs",)


def test_what_a_file_named_wrongly_can_be_given_up(owner):
    tab = Tab(wren(owner, weapons=["dagger", "spoon"]))
    tab.open("marrow_step", "weapons").press("Give up “spoon”").press("Whip")
    assert reloaded(tab.character).faults == []


def test_an_unfinished_draft_cannot_be_finished(blank):
    page = blank.open("sheet").press("Finish")
    assert "Spend 10 more stat points" in page.text_of("#messages")
    assert Character.objects.get().is_draft


def test_two_edits_of_the_story_keep_both_texts(blank):
    first, second = (blank.open("marrow_step", "life") for _ in range(2))
    first.press("Save", story="By the sea")
    clash = second.press("Save", story="In the hills")
    assert (clash.status, clash.text_of("textarea")) == (422, "In the hills")
    assert "By the sea" in clash.text


@pytest.mark.parametrize(
    "sent",
    [
        {},
        {"level": "epic"},
        {"raise": "luck"},
        {"take-weapons": "spoon"},
        {"take-weapons": "dagger", "speciality": "left"},
        {"take-talents": "knowledge: law"},
        {"take-talents": "knowledge", "speciality": "a\0b"},
        {"take-reactions": "help"},
    ],
)
def test_what_no_page_offers_is_refused(blank, sent):
    before = reloaded(blank.character)
    page = send(blank.client, blank.open("marrow_step", "weapons").path, sent | {"once": "1"})
    assert page.text_of(".message.error")
    assert reloaded(blank.character) == before


def test_halfway_to_the_higher_level_the_sheet_leads_to_what_is_left(owner):
    tab = Tab(wren(owner))
    tab.open("sheet").press("Take the higher level").press("Raise Body")
    page = tab.open("sheet")
    assert page.text_of("#unchosen") == (
        "Left to choose at the higher level Spend 3 more stat points. Go to Stats "
        "Choose 2 more abilities. Go to Abilities "
        "Choose 3 more reactive actions or incantations. Go to Actions"
    )
    assert "breaks the rules" not in page.text
    assert page.follow("Go to Abilities").path.endswith("/steps/abilities/")


def test_a_broken_rule_is_told_apart_from_a_choice_that_is_left(owner):
    page = Tab(wren(owner, weapons=["dagger"], talents=["tactics", "marrow", "fitness"])).open(
        "sheet"
    )
    assert page.text_of("#broken p + p") == "That is 1 talent too many. Go to Talents"
    assert page.text_of("#unchosen p + p") == "Choose 1 more skilled weapon. Go to Weapons"
