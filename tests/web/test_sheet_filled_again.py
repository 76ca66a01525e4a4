"""A sheet on paper of a character that one already has."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.engine.entries import Coin, Train
from characters.models import Character, Party
from characters.operations.acting import Intent
from characters.operations.goals import add_goal
from characters.operations.parties.house_rules import set_house_rules
from characters.queries.keepsakes import journal_of
from rules.book import Talent
from rules.homebrew import Pack
from rules.packs import store_pack
from tests.cast import client_of, reloaded
from tests.engine.test_transcribing import BJORN
from tests.files import samples
from tests.web.test_from_paper import BRING, page_for, uploaded

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("book")]

LATER = {
    "xp": "33",
    "wep_mod_1": "76",
    "skill_stealth_val": "34",
    "talent_name_3": "Blood Debt",
    "inv_item_2": "Rations x2",
    "inv_item_3": "Silver key",
    "silver_sp": "9",
    "hp_cur": "40",
    "conditions": "Met the ferryman",
}


def authors_sheet(**changes):
    """It has the skills with which the stored Bjorn began."""
    return samples.authors_sheet(skill_history_trained=False, skill_warfare_trained=True, **changes)


def test_a_later_sheet_adds_only_its_differences_once_and_is_undone(tab):
    uploaded(tab.client, authors_sheet()).press("Update")
    add_goal(tab.character, Intent(tab.character.owner), "durable")
    before, story = tab.sheet, tab.record.persona.story
    assert (before.xp_earned, before.xp, tab.score("one-handed")) == (25, 7, 74)
    page = uploaded(tab.client, authors_sheet(**LATER))
    assert "Learned Blood Debt" in page.text_of("#row-history")
    done = page.press("Update")
    sheet = tab.sheet
    assert (sheet.xp_earned, sheet.xp, sheet.copper, sheet.vitals.hp) == (33, 8, 900, 40)
    assert (tab.score("one-handed"), tab.build.fumbles["stealth"], sheet.faults) == (76, 2, [])
    assert (tab.build.units["rations-1-day"], tab.build.units["own-silver-key"]) == (2, 1)
    assert (tab.record.persona.story, tab.record.state["goal:durable"]) == (story, 1)
    assert "nothing new" in uploaded(tab.client, authors_sheet(**LATER)).text
    assert "is behind" in uploaded(tab.client, authors_sheet()).text
    done.follow("Undo").press("Undo")
    assert (tab.sheet, Character.objects.count()) == (before, 1)


def test_notes_that_have_grown_give_only_their_new_lines(player):
    uploaded(player, authors_sheet(conditions="Day one")).press("Import")
    uploaded(player, authors_sheet(conditions="Day one\rDay two")).press("Update")
    assert [entry.text for entry in journal_of(Character.objects.get())] == ["Day one", "Day two"]


def test_xp_that_was_spent_on_both_sides_buys_nothing_twice(tab):
    uploaded(tab.client, authors_sheet()).press("Update")
    tab.has(Train(skill="warfare", points=7), Coin(copper=100))
    page = uploaded(tab.client, authors_sheet(wep_mod_1="81"))
    assert "separate ways" in page.text
    assert "One-Handed" in page.text_of(".warn")
    assert not page.html.select("#row-history, #row-belongings [checked]")


def test_the_gms_awards_are_left_to_the_gm(tab, party):
    Party.objects.update(own_awards=False)
    page = uploaded(tab.client, authors_sheet()).press("Update Bjorn")
    assert "the GM records XP" in page.text_of(".warn")
    page.press("Update")
    assert (tab.sheet.xp_earned, tab.score("one-handed"), tab.score("stealth")) == (0, 70, 33)


def test_a_typed_sheet_offers_the_update_before_it_makes_a_namesake(tab):
    page = page_for(tab.client).press(BRING, **BJORN)
    assert "You have this character already" in page.text_of("#outcome")
    page.press("Update Bjorn").press("Update")
    assert (tab.sheet.xp_earned, Character.objects.count()) == (25, 1)
    page.press("Keep both")
    assert Character.objects.count() == 2


def test_a_namesake_of_another_heritage_is_someone_else(tab):
    page = page_for(tab.client).press("Check", **BJORN | {"heritage": "warden"})
    assert "already" not in page.text_of("#outcome")


def test_a_pdf_that_is_brought_for_a_party_is_read_by_its_rules_each_time(party, gm):
    set_house_rules(party, Intent(gm), {"score_cap": 120})
    brewed = Talent(slug="ice-skin", name="Ice Skin", tier=1, cost="Passive", tags=("general",))
    store_pack(party.pk, Pack().with_rules(brewed))
    client, typed = client_of(gm), {"char_name": "Ulf", "xp": "90", "wep_mod_1": "110"}
    file = SimpleUploadedFile("ulf.pdf", authors_sheet(**typed))
    page_for(client, party).follow("imported").press("Look inside", file=file).press(BRING)
    later = authors_sheet(**typed | {"wep_mod_1": "112", "talent_name_3": "ice skin"})
    uploaded(client, later).press("Update Ulf").press("Update")
    sheet = reloaded(party.characters.get(name="Ulf")).sheet
    assert (sheet.styles["one-handed"].score.value, sheet.faults) == (112, [])
    assert "Ice Skin" in [line.talent.name for line in sheet.talents]
