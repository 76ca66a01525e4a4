"""Sockets on a real server with two workers."""

import time
from contextlib import ExitStack
from urllib.parse import urlencode

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from characters.engine.entries import Award
from characters.engine.table import clocks
from characters.engine.table.scene import Clock
from characters.marrow.engine.gauge_changes import GaugeChange
from characters.marrow.operations.playing import change_gauge
from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party, rename_party
from characters.operations.parties.joining import withdraw
from characters.operations.parties.seats import remove, set_gm, take_seat
from characters.push.consumer import MOST_SOCKETS_OF_A_USER
from characters.push.watcher import REVIEW_SECONDS
from tests import cast
from tests.hosting.table import TOKEN
from tests.marrow.cast import wren
from tests.parties.table import bring, newcomer, write
from tests.push.sites import serving_test_database
from tests.table.running import Gm
from tests.web.forms import open_page

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

SOON = 30
A_WHILE = 0.5


def open_socket(server, client=None, **options):
    cookie = {"Cookie": f"sessionid={client.session.session_key}"} if client else {}
    options = {"origin": server.url, "proxy": None, "open_timeout": SOON, **options}
    address = f"{server.url.replace('http', 'ws')}/push/"
    return connect(address, additional_headers=cookie, **options)


def worker_of(server, socket):
    for worker in psutil.Process(server.process.pid).children():
        if any(each.raddr == socket.local_address for each in worker.net_connections()):
            return worker.pid
    raise AssertionError("No worker has this socket.")


def sockets_on_both_workers(server, client, stack):
    """Connect until each worker has taken one. A worker that is still starting takes none."""
    sockets, deadline = {}, time.monotonic() + 120
    while len(sockets) < 2:
        assert time.monotonic() < deadline
        socket = stack.enter_context(open_socket(server, client))
        if sockets.setdefault(worker_of(server, socket), socket) is not socket:
            socket.close()
            time.sleep(0.02)
    return list(sockets.values())


@pytest.fixture(scope="module")
def server(tmp_path_factory, django_db_setup, django_db_blocker):
    with ExitStack() as stack:
        with django_db_blocker.unblock():
            folder = tmp_path_factory.mktemp("push")
            server = stack.enter_context(serving_test_database(folder, "--workers", "2"))
            for socket in sockets_on_both_workers(server, cast.client_of(cast.guest()), stack):
                socket.close()
        yield server
        assert "Traceback" not in server.output


class Page:
    """A page that has been opened, and its socket."""

    def __init__(self, socket, client, path):
        self.socket, self._client = socket, client
        self.open(path)

    def open(self, path):
        self.path = path
        self.address = open_page(self._client, path).html.select_one("[data-poll]")["data-poll"]
        self.ask()

    def ask(self):
        self.socket.send(self.address)
        assert self.socket.recv(SOON) == ""

    def is_told(self):
        assert self.socket.recv(SOON) == self.address
        self.open(self.path)

    def hears_nothing(self, seconds=A_WHILE):
        with pytest.raises(TimeoutError):
            self.socket.recv(seconds)

    def is_hung_up_on(self):
        with pytest.raises(ConnectionClosed):
            self.socket.recv(SOON)


@pytest.fixture
def pages(server, book):
    """`pages(user, path)` opens that page once on each worker."""
    with ExitStack() as stack:

        def open_pages(user, path):
            client = cast.client_of(user)
            sockets = sockets_on_both_workers(server, client, stack)
            return [Page(socket, client, path) for socket in sockets]

        yield open_pages


def test_a_tap_reaches_the_party_on_both_workers(server, pages, party, gm, bjorn, player):
    maren = newcomer(party)
    told = pages(gm, f"/parties/{party.pk}/") + pages(gm, f"/characters/{bjorn.pk}/")
    told += pages(maren.owner, f"/characters/{maren.pk}/play/")
    alone = cast.stored(maren.owner, cast.case("ysolde"))
    untouched = pages(maren.owner, f"/characters/{alone.pk}/")
    cookie = f"sessionid={player.session.session_key}; csrftoken={TOKEN}"
    for once in "first", "second":
        form = urlencode({"once": once, "tap": "-hp", "csrfmiddlewaretoken": TOKEN}).encode()
        reply = server.fetch(f"/characters/{bjorn.pk}/play/tap/", form, {"Cookie": cookie})
        assert reply.status == 302
        for page in told:
            page.is_told()
    for page in untouched:
        page.hears_nothing()


def test_a_character_is_followed_alone_and_into_a_party(pages, gm, owner, bjorn):
    devices = pages(owner, f"/characters/{bjorn.pk}/play/")
    party = found_party(Intent(gm), "The Ash Company", "Greta")
    for change in (
        lambda: write(bjorn, Award(xp=1)),
        lambda: bring(party, bjorn),
        lambda: rename_party(party, Intent(gm), "The Embers"),
    ):
        change()
        for page in devices:
            page.is_told()


def test_marrow_is_pushed_too(pages, gm, owner):
    party = found_party(Intent(gm), "The Lanterns", "Greta", "marrow")
    character = bring(party, wren(owner))
    told = pages(gm, f"/parties/{party.pk}/") + pages(owner, f"/characters/{character.pk}/")
    change_gauge(character, Intent(owner), "hp", GaugeChange("lose", 1))
    for page in told:
        page.is_told()


def test_a_secret_sends_a_player_no_message(pages, party, gm, owner, bjorn):
    table = f"/parties/{party.pk}/table/"
    gms, players = pages(gm, table), pages(owner, table)
    players += pages(owner, f"/characters/{bjorn.pk}/play/")
    Gm(party, gm).call(clocks.add, Clock(name="Doom", segments=4, secret=True))
    for page in gms:
        page.is_told()
    time.sleep(REVIEW_SECONDS + A_WHILE)
    for page in players:
        page.hears_nothing(0)
    Gm(party, gm).call(clocks.add, Clock(name="Dawn", segments=4, secret=False))
    for page in gms + players:
        page.is_told()


def test_a_change_before_connecting_is_told_at_once(server, player, bjorn):
    address = open_page(player, f"/characters/{bjorn.pk}/").html.select_one("#poll")["data-poll"]
    write(bjorn, Award(xp=1))
    with open_socket(server, player) as socket:
        socket.send(address)
        assert [socket.recv(SOON), socket.recv(SOON)] == ["", address]


def test_a_socket_watches_only_its_latest_page(pages, party, gm, owner, bjorn):
    devices = pages(owner, f"/parties/{party.pk}/")
    alone = cast.stored(owner, cast.case("ysolde"))
    for page in devices:
        page.open(f"/characters/{alone.pk}/")
    rename_party(party, Intent(gm), "The Embers")
    for page in devices:
        page.hears_nothing()
    write(alone, Award(xp=1))
    for page in devices:
        page.is_told()


def test_whoever_loses_access_is_hung_up_on_and_told_nothing(pages, party, gm, owner, bjorn):
    deputy = take_seat(party, Intent(cast.guest()), "Deputy")
    set_gm(party, Intent(gm), deputy.pk, is_gm=True)
    sheet = f"/characters/{bjorn.pk}/"
    for user, path, loss in (
        (deputy.user, sheet, lambda: set_gm(party, Intent(gm), deputy.pk, is_gm=False)),
        (deputy.user, f"/parties/{party.pk}/", lambda: remove(party, Intent(gm), deputy.pk)),
        (gm, f"{sheet}play/", lambda: withdraw(party, bjorn, Intent(owner))),
        (owner, sheet, lambda: owner.sessions.all().delete()),
    ):
        devices = pages(user, path)
        loss()
        for page in devices:
            page.is_hung_up_on()


def test_a_change_just_after_signing_out_is_not_told(pages, owner, bjorn):
    devices = pages(owner, f"/characters/{bjorn.pk}/")
    owner.sessions.all().delete()
    write(bjorn, Award(xp=1))
    for page in devices:
        page.is_hung_up_on()


def test_a_stranger_cannot_watch(server, stranger, party, bjorn):
    for path in f"/parties/{party.pk}/poll/", f"/characters/{bjorn.pk}/poll/":
        with open_socket(server, cast.client_of(stranger)) as socket:
            socket.send(f"{path}?seen=x")
            assert list(socket) == [""]


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "https://other.example"])
def test_another_sites_page_is_refused(server, player, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, player, origin=origin)


def test_a_visitor_who_is_not_signed_in_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server)


@pytest.mark.parametrize("message", ["", "/", "/nowhere/?seen=x", "\0", b"bytes", "x" * 2000])
def test_a_message_that_is_no_poll_closes_the_socket(server, player, message):
    with open_socket(server, player) as socket:
        socket.send(message)
        with pytest.raises(ConnectionClosed):
            socket.recv(SOON)


def test_one_user_cannot_take_all_the_sockets(server, player, stranger, bjorn):
    def open_too_many(sockets):
        for _ in range(2 * MOST_SOCKETS_OF_A_USER + 1):
            sockets.enter_context(open_socket(server, player))

    with ExitStack() as sockets:
        with pytest.raises(InvalidStatus, match="403"):
            open_too_many(sockets)
        sockets.enter_context(open_socket(server, cast.client_of(stranger)))
    time.sleep(A_WHILE)
    with open_socket(server, player) as socket:
        Page(socket, player, f"/characters/{bjorn.pk}/")


def test_a_proxy_that_passes_no_socket_is_told_what_it_lacks(server):
    reply = server.fetch("/push/")
    assert (reply.status, "Upgrade header" in reply.text) == (426, True)
    assert "/push/" not in server.output


def test_an_open_socket_does_not_hold_up_stopping(tmp_path, player, bjorn):
    with serving_test_database(tmp_path) as server, open_socket(server, player) as socket:
        Page(socket, player, f"/characters/{bjorn.pk}/")
        assert server.stop() == 0
        assert server.output.endswith("Ctrl-C stops it.\nStopped.\n")
        with pytest.raises(ConnectionClosed, match="1012"):
            socket.recv(SOON)
