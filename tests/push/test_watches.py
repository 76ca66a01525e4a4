"""What a socket is told agrees with its poll, and the watcher does little work."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from django.urls import reverse
from django.utils import timezone

from characters.access import POLL_ROUTES, Visitor, Watch, read_watches
from characters.engine.table import clocks
from characters.engine.table.scene import Clock
from characters.models import Character
from characters.push import consumer, watcher
from tests import cast
from tests.parties.table import newcomer
from tests.table.running import Gm
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


def test_every_watch_agrees_with_its_poll(
    party, gm, owner, stranger, bjorn, django_assert_num_queries
):
    maren, binned = newcomer(party), newcomer(party)
    Character.objects.filter(pk=binned.pk).update(binned_at=timezone.now())
    alone = cast.stored(owner, cast.case("maren"))
    Gm(party, gm).call(clocks.add, Clock(name="Doom", segments=4, secret=True))
    clients = {}
    for user in gm, owner, binned.owner, stranger:
        client = cast.client_of(user)
        clients[Visitor(user.pk, client.session.session_key)] = client
    ids = party.pk, bjorn.pk, maren.pk, binned.pk, alone.pk
    watches = [Watch(*each) for each in product(clients, POLL_ROUTES, ids)]
    with django_assert_num_queries(3):
        readings = read_watches(watches)
    assert len(readings) == 13
    for watch in watches:
        seen = readings[watch].revision if watch in readings else ""
        poll = reverse(watch.route, args=[watch.watched_id])
        status = clients[watch.visitor].get(poll, {"seen": seen}).status_code
        assert status == (204 if seen else 404), watch


def test_a_turn_in_which_nothing_changed_is_one_query(
    party, gm, owner, bjorn, django_assert_num_queries
):
    alone = cast.stored(owner, cast.case("maren"))
    visitor = Visitor(owner.pk, cast.client_of(owner).session.session_key)
    watches = [Watch(visitor, "party_poll", party.pk)]
    watches += [Watch(visitor, "character_poll", each.pk) for each in (bjorn, alone)]
    readings = read_watches(watches)
    waiting = [(watch, reading.revision) for watch, reading in readings.items()]
    with django_assert_num_queries(1):
        assert watcher.read_again(readings, waiting) == readings


def test_a_page_from_a_plain_wsgi_server_tries_no_socket(player, party):
    assert open_page(player, f"/parties/{party.pk}/").html.select_one("#poll")["data-socket"] == ""


@pytest.mark.parametrize(("most", "answer"), [(1, "websocket.accept"), (0, "websocket.close")])
def test_sockets_are_bounded_and_a_silent_one_gives_up_its_place(monkeypatch, most, answer):
    monkeypatch.setattr(consumer, "MOST_SOCKETS", most)
    monkeypatch.setattr(consumer, "SILENT_SECONDS", 0.5)
    monkeypatch.setattr(consumer, "_visitor_of", lambda request: Visitor(1, "key"))
    headers = [(b"host", b"localhost"), (b"origin", b"http://localhost")]
    scope = {"type": "websocket", "path": "/push/", "headers": headers}

    async def stay_silent():
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "websocket.connect"})
        await consumer.PushConsumer(watcher.Watcher())(scope, received.get, sent.put)
        return sent.get_nowait()["type"]

    async def twice():
        return [await stay_silent(), await stay_silent()]

    with ThreadPoolExecutor(1) as apart:
        assert apart.submit(asyncio.run, twice()).result() == [answer, answer]
