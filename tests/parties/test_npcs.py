"""A GM's NPC is hidden from the players, and is not one of their number."""

import pytest
from django.urls import reverse

from characters.engine.table import rounds
from characters.operations.acting import Intent, Refusal
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.joining import hand_over
from characters.operations.table import run_gm_action
from characters.queries.table import table_of
from tests.cast import client_of
from tests.engine.test_transcribing import OGRE
from tests.parties.table import tab
from tests.web.doing import Tab
from tests.web.forms import open_page
from tests.web.test_from_paper import BRING, page_for

pytestmark = pytest.mark.slow


@pytest.fixture
def ogre(party, gm):
    page_for(client_of(gm), party).press(BRING, **OGRE)
    return party.characters.get(name="Ogre")


def test_players_see_nothing_of_it_even_when_it_acts_in_a_fight(ogre, party, gm, bjorn):
    run_gm_action(party, Intent(gm), rounds.start)
    Tab(ogre).open("play").press("HP: lose 1")
    assert ogre.log.count() == 1
    player = client_of(bjorn.owner)
    pages = [tab(player, party, name) for name in ("", "members", "table", "table/log")]
    pages += [open_page(player, reverse(route, args=[bjorn.pk])) for route in ("play", "give")]
    assert [(page.status, "Ogre" in str(page.html)) for page in pages] == [(200, False)] * 6
    assert "1 character" in open_page(player, reverse("parties")).text
    with pytest.raises(Refusal):
        give(party, bjorn, Intent(bjorn.owner), Gift(to=ogre.pk, copper=1))


def test_the_gm_has_it_apart_from_the_party(ogre, party, gm, bjorn):
    client = client_of(gm)
    screen = open_page(client, f"/parties/{party.pk}/?skills=all")
    assert "Ogre" in screen.text_of("#npcs")
    assert "Ogre" not in screen.text_of("#skills")
    assert list(table_of(party).records) == [bjorn.pk]
    assert "0 of 1 approved" in tab(client, party, "review").text
    assert b"Ogre" not in client.get(f"/parties/{party.pk}/party.csv").getvalue()
    awards = tab(client, party, "awards")
    assert awards.form("Award")[1]["to"] == [bjorn.pk]
    assert "Ogre: " in awards.press("Award", to=[ogre.pk], coin="5").text


def test_the_partys_page_leads_to_where_it_is_changed(ogre, party, gm):
    review = tab(client_of(gm), party).follow("Change their talents and numbers")
    adjusted = review.follow("Adjust a number of Ogre").press(
        "Adjust", target="hp", amount=5, note="Fed"
    )
    assert "Ogre: Adjusted HP by +5" in adjusted.text


def test_one_that_is_handed_over_plays_with_the_party(ogre, party, gm, bjorn):
    hand_over(party, ogre, Intent(gm), party.members.get(user=bjorn.owner).pk)
    assert ogre.pk in table_of(party).records
    assert "NPC" in tab(client_of(bjorn.owner), party).text_of(f"#row-{ogre.pk}")
