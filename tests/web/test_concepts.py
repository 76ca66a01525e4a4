import pytest
from django.test import Client

from characters.engine.entries import Award
from characters.models import Character, Party
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.homebrew import change_hidden
from eda_site.models import User
from tests.cast import reloaded
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


def test_looking_for_a_concept_creates_nothing(client, book):
    assert (
        len(open_page(client, "/").follow("Start from a concept").html.select(".concepts li")) == 16
    )
    found = open_page(client, "/concepts/", q="an old wizard")
    assert found.text_of("#nearest h2") == "Hedge witch"
    assert "Familiar" in found.follow("Hedge witch").text_of("#path")
    assert not User.objects.exists()


def test_words_that_match_nothing_leave_every_concept_on_offer(client, book):
    page = open_page(client, "/concepts/", q="<b>spaceship")
    assert "Nothing here is close to “<b>spaceship”" in page.text
    assert len(page.html.select(".concepts li")) == 16
    assert client.get("/concepts/pilot/").status_code == 404


def test_a_concept_is_taken_once_finished_and_with_its_goals(player):
    form = open_page(player, "/concepts/healer/").form("Play as is")
    assert send(player, *form).path == send(player, *form).path
    character = Character.objects.get()
    assert character.name
    assert not character.is_draft
    assert reloaded(character).state.about("goal") == {
        "rites": 1,
        "caregiver": 2,
        "expert": 3,
        "healing-touch": 4,
        "unyielding-spirit": 5,
    }


def test_a_concept_fills_in_the_steps(player):
    page = open_page(player, "/concepts/sneaky-archer/").press("Go through the steps")
    assert page.text_of("[aria-pressed=true]") == "Lineage C"
    review = page.follow("★")
    assert "Flurry of Arrows" in review.text_of("#summary")
    review.press("Finish")
    assert reloaded(Character.objects.get()).sheet.best_attack.weapon.name == "Short Bow"


def test_a_concept_in_a_party_is_as_its_preview_under_the_partys_rules(party, gm):
    Party.objects.update(options={"starting_xp": 15})
    change_hidden(party, Intent(gm), {"heritage:zealot", "talent:caregiver"}, set())
    page = open_page(Client(), f"/invite/{party.invite}/").press("Join the party", player="Mia")
    preview = page.follow("start from a concept").follow("Healer")
    preview.press("Play as is")
    record = reloaded(party.characters.get(eda__player="Mia", finished_at__isnull=False))
    assert (record.sheet.xp, record.sheet.faults) == (15, [])
    assert record.sheet.heritage.slug != "zealot"
    assert f"{record.sheet.heritage.name} · {record.sheet.lineage.name}" in preview.text
    assert "caregiver" not in record.state.about("goal")


def test_a_casters_preview_has_their_casting(client, book):
    assert "Spells 9, cast at 75" in open_page(client, "/concepts/hedge-witch/").text
    assert "cast at" not in open_page(client, "/concepts/berserker/").text


def test_goals_follow_a_new_sheet_and_lead_it_once_one_can_be_bought(player, owner):
    sheet = open_page(player, "/concepts/healer/").press("Play as is")
    assert sheet.html.select_one(".sheet").find_next(id="next-step")
    record_entries(Character.objects.get(), Intent(owner), [Award(xp=5)])
    assert open_page(player, sheet.path).html.select_one(".sheet").find_previous(id="next-step")
