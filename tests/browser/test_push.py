"""Pages on a real server, which has sockets. The other browser tests' server has none."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from characters.engine.entries import Award
from characters.engine.state import HP_LOST
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.parties.founding import rename_party
from tests.parties.table import fresh
from tests.push.sites import serving_test_database

# A page that polled would have done so in this time.
POLL_MS = 2500


@pytest.fixture
def server(tmp_path, transactional_db, book):
    with serving_test_database(tmp_path) as server:
        yield server
        assert "Traceback" not in server.output


def open_on(server, visitor, path):
    """Open the page, and return a list that gathers the requests that its scripts make."""
    requests, page = [], visitor.page
    page.on(
        "request",
        lambda sent: sent.resource_type in {"xhr", "fetch"} and requests.append(sent),
    )
    page.goto(f"http://localhost:{urlsplit(server.url).port}{path}")
    return requests


def polls(requests):
    return [request for request in requests if "/poll/" in request.url]


def fetches_of(page, requests):
    return [request for request in requests if request.url == page.url]


def wound(character, amount):
    record_entries(fresh(character), Intent(character.owner), [Award(xp=1)], {HP_LOST: amount})


def test_a_tap_is_pushed_to_the_others_and_not_fetched_again(server, visit, party, gm, bjorn):
    player, runner = visit(bjorn.owner), visit(gm)
    own = open_on(server, player, f"/characters/{bjorn.pk}/play/")
    others = open_on(server, runner, f"/parties/{party.pk}/members/")
    runner.press("Party")
    others.clear()
    for left in 64, 63:
        player.page.locator('[name=tap][value="-hp"]').locator("visible=true").first.click()
        runner.sees(f"{left}/65")
    player.page.wait_for_timeout(POLL_MS)
    assert fetches_of(player.page, own) == []
    assert polls(own + others) == []

    # The socket follows the player to another tab.
    player.press("Sheet")
    rename_party(party, Intent(gm), "The Embers")
    runner.sees("The Embers")
    player.sees("The Embers")
    wound(bjorn, 1)
    player.sees("1 unspent XP")

    gm.sessions.all().delete()
    runner.sees("You no longer have this party")


def test_a_second_device_follows_through_a_restart(tmp_path, visit, owner, bjorn):
    player = visit(owner)
    with serving_test_database(tmp_path) as server:
        requests = open_on(server, player, f"/characters/{bjorn.pk}/")
        wound(bjorn, 1)
        player.sees("1 unspent XP")
        assert polls(requests) == []
    wound(bjorn, 1)
    port = str(urlsplit(server.url).port)
    with serving_test_database(tmp_path, "--port", port):
        player.sees("2 unspent XP")
        player.page.wait_for_timeout(2 * POLL_MS)
        requests.clear()
        wound(bjorn, 1)
        player.sees("3 unspent XP")
        assert polls(requests) == []


def test_a_page_polls_while_its_socket_is_dead_or_refused(server, visit, party, gm, bjorn):
    runner, link = visit(gm), {"state": "up"}

    def relay(socket):
        if link["state"] == "refusing":
            return socket.close()
        far = socket.connect_to_server()
        return far.on_message(lambda message: link["state"] == "up" and socket.send(message))

    runner.page.route_web_socket("**/push/", relay)
    requests = open_on(server, runner, f"/parties/{party.pk}/")
    wound(bjorn, 1)
    runner.sees("64/65")
    assert polls(requests) == []
    for state, left in ("dead", 63), ("refusing", 62):
        link["state"] = state
        wound(bjorn, 1)
        runner.sees(f"{left}/65")
    assert polls(requests)
    expect(runner.page.locator("#poll")).to_be_hidden()
