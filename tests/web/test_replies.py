"""htmx gets the page that follows an action in the same round trip."""

import gzip

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.views import paper
from tests.cast import case, client_of, reloaded, stored
from tests.web.forms import Page, open_page
from tests.web.fragments import HeldPage

pytestmark = pytest.mark.slow

AHEAD = {"Purpose": "prefetch"}


def post(client, shown, address, **values):
    return client.post(address, {"once": "1", **values}, headers=HeldPage(shown).headers)


def test_an_action_is_answered_with_its_page(player, bjorn):
    play, hp = reverse("play", args=[bjorn.pk]), reloaded(bjorn).sheet.vitals.hp
    reply = post(player, play, reverse("tap", args=[bjorn.pk]), tap="-hp", back=play)
    assert (reply.status_code, reply["Content-Location"]) == (200, play)
    assert "HX-Push-Url" not in reply
    assert "no-store" in reply["Cache-Control"]
    assert Page(player, reply).text_of("#gauge-hp b").startswith(f"{hp - 1}/")


def test_another_page_comes_with_its_address_and_uses_up_its_message(player, bjorn):
    reply = post(player, reverse("more", args=[bjorn.pk]), reverse("retire", args=[bjorn.pk]))
    assert reply["HX-Push-Url"] == reply["Content-Location"] == "/"
    assert "retired" in Page(player, reply).text_of("#messages")
    assert open_page(player, "/").text_of("#messages") == ""


def test_the_same_page_under_another_query_takes_its_place_in_the_history(player, bjorn):
    reply = post(player, "/?q=bj", reverse("retire", args=[bjorn.pk]))
    assert (reply["HX-Replace-Url"], reply.get("HX-Push-Url")) == ("/", None)


def test_a_redirect_to_a_redirect_is_followed(player, owner):
    draft = stored(owner, case("bjorn"), as_draft=True)
    back = reverse("sheet", args=[draft.pk])
    address = reverse("retire", args=[draft.pk])
    reply = post(player, address, address, once="", back=back)
    assert reply["HX-Push-Url"] == reverse("review", args=[draft.pk])
    assert "incomplete" in Page(player, reply).text_of("#messages")


def test_a_visitor_becomes_a_guest_in_the_same_round_trip(client, book):
    reply = post(client, "/", reverse("ready_made", args=["warden"]))
    assert "is yours" in Page(client, reply).text_of("#messages")
    assert open_page(client, reply["HX-Push-Url"]).status == 200


def test_signing_out_is_left_to_the_browser(stranger):
    reply = post(client_of(stranger), "/", reverse("sign_out"))
    assert (reply["HX-Redirect"], "storage" in reply["Clear-Site-Data"]) == ("/", True)


@pytest.mark.parametrize("back", ["/healthz", "/nowhere/"])
def test_what_is_not_a_page_is_left_to_the_browser_with_the_message(player, bjorn, back):
    address = reverse("retire", args=[bjorn.pk])
    reply = post(player, address, address, once="", back=back)
    assert reply["HX-Redirect"] == back
    assert "incomplete" in open_page(player, "/").text_of("#messages")


def test_without_javascript_an_action_redirects(player, bjorn):
    assert player.post(reverse("retire", args=[bjorn.pk]), {"once": "1"})["Location"] == "/"


def test_pages_are_compressed_with_padding_and_files_are_not(player, bjorn):
    def ask(address):
        return player.get(address, headers={"Accept-Encoding": "gzip"})

    replies = [ask("/rules/").content for _ in range(10)]
    assert len({gzip.decompress(reply) for reply in replies}) == 1
    assert len(set(map(len, replies))) > 1
    export = ask(reverse("character_file", args=[bjorn.pk]))
    assert (export.status_code, export.get("Content-Encoding")) == (200, None)


def test_fetching_ahead_leaves_a_message_for_the_page_that_is_seen(player, bjorn):
    player.post(reverse("retire", args=[bjorn.pk]), {"once": "1"})
    assert Page(player, player.get("/", headers=AHEAD)).text_of("#messages") == ""
    assert "retired" in open_page(player, "/").text_of("#messages")


def test_fetching_any_tab_ahead_writes_nothing_and_begins_no_pdf(world, settings, monkeypatch):
    settings.PRINT_AHEAD, begun = True, []
    monkeypatch.setattr(paper.pdf_queue, "warm", begun.append)
    values = world.values
    for who, first in [
        ("owner", reverse("sheet", args=[values["character_id"]])),
        ("owner", reverse("sheet", args=[values["marrow_id"]])),
        ("gm", reverse("party", args=[values["party_id"]])),
    ]:
        client = world.clients[who]
        for link in open_page(client, first).html.select(".tabs a"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(link["href"], headers=AHEAD).status_code == 200
            assert [q for q in queries if not q["sql"].lstrip("(").startswith("SELECT")] == []
    assert begun == []
    world.clients["owner"].get(reverse("print", args=[values["character_id"]]))
    assert len(begun) == 1
