"""Links on a page that was opened before another tab, or another person, changed things."""

import pytest
from django.urls import reverse

from characters.engine.entries import Award
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.parties.seats import remove
from tests import cast
from tests.web.forms import Page, open_page, send

NOT_IN_HAND = "That is no longer in hand or on the sheet, so it cannot be rolled."


def over(page):
    return {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"}


def test_rolling_a_weapon_that_was_put_away_says_so(player, bjorn, owner):
    play = reverse("play", args=[bjorn.pk])
    roll = open_page(player, play).html.select_one("a[href*='attack:hand-axe']")["href"]
    address, values = open_page(player, roll).form("Roll")
    record_entries(bjorn, Intent(owner), [Award(xp=1)], {"equipped:hand-axe": -1})

    for ask in player.get, player.post:
        page = Page(player, ask(address, values, headers=over(play)))
        assert (page.response["Content-Location"], page.text_of("#messages")) == (play, NOT_IN_HAND)
    previewed = player.post(address, values | {"preview": "1"}, headers=over(play))
    for page in Page(player, previewed), send(player, address, values):
        assert page.text_of("#trouble") == NOT_IN_HAND
    assert page.follow("Back to the sheet").status == 200


@pytest.mark.parametrize(
    ("route", "key", "told"),
    [
        ("possession", "long-sword", "That item is no longer on the sheet."),
        ("explain", "attack:dagger:one-handed", "That is no longer on the sheet."),
        ("talent", "ice-walker", "That talent is no longer in this character's rules."),
    ],
)
def test_a_link_to_what_has_left_the_sheet_says_so(player, bjorn, route, key, told):
    assert open_page(player, reverse(route, args=[bjorn.pk, key])).text_of("#trouble") == told


def test_links_to_a_player_who_has_left_say_so(party, gm, owner, bjorn):
    seat = party.members.get(user=owner)
    remove(party, Intent(gm), seat.pk)
    for route, key, who in ("member", seat.pk, "player"), ("place", bjorn.pk, "character"):
        page = open_page(cast.client_of(gm), reverse(f"party_{route}", args=[party.pk, key]))
        assert page.text_of("#trouble") == f"That {who} is no longer in the party."
