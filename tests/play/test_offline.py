"""What the server has a device keep."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from characters.marrow.views.reference import open_volume
from rules.reference.urls import _the_book
from tests.cast import client_of
from tests.marrow.cast import wren
from tests.web.doing import open_page

pytestmark = pytest.mark.slow


def listed(client):
    return client.get(reverse("offline_copies")).json()["addresses"]


def html_at(client, address):
    return BeautifulSoup(client.get(address).content, "html.parser")


def test_only_ones_own_sheets_are_kept(bjorn, player, gm, party):
    (address,) = (address for address in listed(player) if bjorn.pk in address)
    assert [address for address in listed(client_of(gm)) if bjorn.pk in address] == []
    assert client_of(gm).get(address).status_code == 404


def test_a_visitor_and_a_newcomer_fetch_nothing(client, player):
    open_page(player, reverse("new")).press("Lineage A")
    assert listed(client) == listed(player) == []


def test_a_change_outdates_that_sheet_alone(bjorn, owner, player, party):
    wren(owner)
    before = listed(player)
    open_page(player, reverse("play", args=[bjorn.pk])).press("Prone")
    (changed,) = set(listed(player)) - set(before)
    assert changed.startswith(reverse("offline_sheet", args=[bjorn.pk]))


def test_every_file_that_a_copy_loads_is_kept(bjorn, owner, player):
    wren(owner)
    addresses = listed(player)
    pages = [html_at(player, page) for page in addresses if not page.startswith("/static/")]
    parts = [part for page in pages for part in page.select("script[src], link[rel=stylesheet]")]
    assert len(pages) == 5
    assert {part.get("src") or part["href"] for part in parts} <= set(addresses)


def test_fetching_a_copy_leaves_a_message_for_the_player(bjorn, player):
    entry = {"date": "2031-01-02", "title": "Ice", "once": "x"}
    player.post(reverse("journal", args=[bjorn.pk]), entry)
    assert not html_at(player, reverse("offline_sheet", args=[bjorn.pk])).select(".message")
    assert "Written in the journal." in html_at(player, "/").text


@pytest.mark.parametrize(
    ("route", "reference"), [("offline_rules", _the_book), ("marrow_offline_rules", open_volume)]
)
def test_the_copy_of_the_rules_has_every_term_and_no_dead_link(client, book, route, reference):
    html = html_at(client, reverse(route))
    anchors = {part["id"] for part in html.select("#parts [id]")}
    terms = {term.path for term in reference(None).index.terms}
    links = {link["href"].removeprefix("#") for link in html.select("#parts a")}
    assert {path.partition("?")[0] for path in terms | links} <= anchors
