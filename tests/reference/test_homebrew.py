"""A party's own reference, and a character's."""

from dataclasses import replace

import pytest
from django.urls import reverse

from characters.models import ShareLink
from characters.operations.acting import Intent
from characters.operations.homebrew import add_rule, change_hidden
from characters.operations.parties.founding import found_party
from characters.operations.parties.house_rules import set_house_rules
from characters.operations.parties.joining import withdraw
from characters.operations.sharing import share
from tests import cast
from tests.homebrew.brews import RULES, UNBOUGHT
from tests.homebrew.conftest import sedge  # noqa: F401
from tests.web.forms import open_page

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("sedge")]


@pytest.fixture
def root(party):
    return f"/parties/{party.pk}/rules/"


def test_a_member_finds_each_entry_marked_and_linked(player, root):
    links = open_page(player, root).html.select("main a:has(+ .tag)")
    assert {link.get_text() for link in links} == {rule.name for rule in RULES}
    for link in links:
        page = open_page(player, link["href"])
        assert (page.text_of("h1"), page.text_of(".row .tag")) == (link.get_text(), "Homebrew")
        found = open_page(player, f"{root}search/", q=link.get_text())
        assert "Homebrew" in found.text_of("main li:first-child")
    assert "By the Eeler Homebrew list" in open_page(player, f"{root}talents/marsh-light/").text
    assert "3 of 175" in open_page(player, f"{root}talents/", source="homebrew").text


def test_nobody_else_sees_it(player, stranger, root):
    other = found_party(Intent(stranger), "Another party", "Another GM")
    outsider = cast.client_of(stranger)
    open_page(player, f"{root}search/", q="slippery")
    assert outsider.get(f"{root}talents/slippery/").status_code == 404
    for client, elsewhere in ((player, "/rules/"), (outsider, f"/parties/{other.pk}/rules/")):
        assert client.get(f"{elsewhere}talents/slippery/").status_code == 404
        assert "Slippery" not in open_page(client, f"{elsewhere}search/", q="slipper").text


@pytest.mark.parametrize("is_tapped", [False, True])
def test_a_link_to_homebrew_that_was_left_behind_says_so(player, gm, party, bjorn, is_tapped):
    sheet = f"/characters/{bjorn.pk}/"
    entry = f"{sheet}rules/talents/slippery/"
    tapped = {"HX-Request": "true", "HX-Target": "meaning-body", "HX-Current-URL": sheet}
    assert player.get(entry).status_code == 200
    withdraw(party, bjorn, Intent(gm))
    reply = player.get(entry, headers=tapped if is_tapped else {})
    assert reply.status_code == 404
    assert "Whoever leaves a party keeps only" in reply.text


def test_the_search_box_asks_the_reference_of_the_page(player, party, bjorn, root):
    own = f"/characters/{bjorn.pk}/"
    for page, at in (("/", "/rules/"), (f"/parties/{party.pk}/", root), (own, f"{own}rules/")):
        assert open_page(player, page).html.select_one("#lookup")["action"] == f"{at}search/"


def test_a_new_entry_is_found_at_once_and_stays_text(player, gm, party, root):
    assert "Nothing by that name" in open_page(player, f"{root}search/", q="zyx").text
    add_rule(party, Intent(gm), replace(UNBOUGHT, slug="z", name="<u>Zyx</u>", text="<u>x</u>"))
    for path in ("", "search/?q=zyx", "talents/", "talents/z/"):
        page = open_page(player, root + path)
        assert "<u>Zyx</u>" in page.text_of("main")
        assert not page.html.select("u")


def test_a_hidden_entry_leaves_its_table_and_keeps_its_page(player, gm, party, root):
    change_hidden(party, Intent(gm), {"item:pike"}, set())
    assert "Pike" not in open_page(player, f"{root}items/").text_of("tbody th a")
    assert "Hidden by the GM." in open_page(player, f"{root}items/pike/").text
    assert "Hidden" not in open_page(player, "/rules/items/pike/").text


def test_house_rules_show(player, gm, party, root):
    set_house_rules(party, Intent(gm), {"requirements_inclusive": True})
    assert "STR 50+" in open_page(player, f"{root}items/hand-axe/").text
    assert "on here, by a house rule" in open_page(player, f"{root}rulings/requirements/").text


def test_a_share_link_leads_only_to_the_books_reference(client, sedge):  # noqa: F811
    share(sedge, Intent(sedge.owner))
    page = open_page(client, reverse("shared", args=[ShareLink.objects.get().secret]))
    assert "Slippery" in page.text
    terms = {link["href"] for link in page.html.select("[data-term]")}
    assert "/rules/spells/blight/" in terms
    assert {client.get(address).status_code for address in terms} == {200}
