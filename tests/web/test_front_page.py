from tests.cast import client_of
from tests.web.forms import open_page


def test_a_newcomer_has_one_loud_way_to_a_character(client, book):
    assert open_page(client, "/").text_of("main .primary") == "Quick start"


def test_a_returning_player_sees_their_characters_and_parties(party, player):
    page = open_page(player, "/")
    assert party.name in page.text_of("#your-parties")
    assert "Bjorn" in page.text_of("main h2")
    assert not page.html.select("#ready-made, main .primary")
    assert page.follow("Take a ready-made").follow("Bjorn").form("Play Bjorn")


def test_a_gm_without_a_character_sees_their_party(party, gm):
    assert open_page(client_of(gm), "/").follow(party.name).path == f"/parties/{party.pk}/"


def test_everyone_is_offered_to_bring_a_character_from_paper(client, tab):
    for visitor in (client, tab.client):
        page = open_page(visitor, "/").follow("I have a character on paper")
        assert (page.path, page.status) == ("/from-paper/", 200)
