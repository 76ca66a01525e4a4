"""Waitress with our connections and main loop, on loopback."""

import socket
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from threading import Thread
from types import SimpleNamespace

import pytest
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.server import create_server

from eda_site.hosting import connections
from eda_site.hosting.connections import Connection, Watch
from eda_site.hosting.dispatcher import Dispatcher
from tests.racing import at_once

SOON = 30
PIECE = bytes(range(256)) * 4096


def application(environ, start_response):
    """The path says how many pieces to send."""
    pieces = int(environ["PATH_INFO"][1:])
    status = "200 OK" if pieces else "204 No Content"
    start_response(status, [("Content-Length", str(len(PIECE) * pieces))])
    return [PIECE] * pieces


@contextmanager
def serving(**options):
    sockets, options = {}, {"host": "127.0.0.1", "port": 0, **options}
    server = create_server(application, sockets, _dispatcher=Dispatcher(3, 0), **options)
    server.channel_class = Connection
    loop = Thread(target=Watch(sockets).run, daemon=True)
    loop.start()
    with ExitStack() as clients:
        port = int(server.effective_port)
        yield lambda: clients.enter_context(closing(HTTPConnection("127.0.0.1", port, SOON)))
    server.trigger.pull_trigger(lambda: wasyncore.close_all(sockets))
    loop.join(SOON)
    assert not loop.is_alive()


@pytest.fixture
def no_sweeps(monkeypatch):
    """A sweep would hide a connection that the loop has forgotten."""
    monkeypatch.setattr(connections, "SWEEP_SECONDS", 10 * SOON)


def get(client, pieces, **headers):
    client.request("GET", f"/{pieces}", headers=headers)
    response = client.getresponse()
    assert response.read() == PIECE * pieces
    return response


def test_an_answer_far_larger_than_the_buffer_arrives_whole(no_sweeps):
    with serving(outbuf_high_watermark=len(PIECE)) as connect:
        client = connect()
        assert [get(client, 30).status for _ in range(2)] == [200, 200]


def test_a_poll_keeps_its_connection_unless_it_asks_not_to(no_sweeps):
    with serving() as connect:
        client = connect()
        assert [get(client, 0).will_close for _ in range(3)] == [False] * 3
        assert get(client, 0, Connection="Close").will_close


def test_polls_leave_room_for_newcomers(no_sweeps, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 8)
    with serving(connection_limit=8) as connect:
        assert [get(connect(), 0).will_close for _ in range(20)] == [False] * 4 + [True] * 16


def test_a_crowd_that_comes_and_goes_is_all_answered(no_sweeps):
    def visit():
        client, answered = connect(), 0
        for turn in range(40):
            get(client, turn % 2, Connection="close" if turn % 3 else "keep-alive")
            answered += 1
        return answered

    with serving() as connect:
        assert at_once(*[visit] * 12) == [40] * 12


def test_a_request_that_cannot_be_read_is_refused(no_sweeps):
    with serving() as connect:
        client = connect()
        client.send(b"nonsense\r\n\r\n")
        assert b" 400 " in client.sock.recv(100)


def test_an_answer_to_head_has_no_body(no_sweeps):
    with serving() as connect:
        client = connect()
        client.send(b"HEAD /1 HTTP/1.1\r\n\r\nGET /0 HTTP/1.1\r\nConnection: close\r\n\r\n")
        with client.sock.makefile("rb") as answers:
            first, second, rest = answers.read().split(b"\r\n\r\n")
    assert f"Content-Length: {len(PIECE)}".encode() in first
    assert (second[:12], rest) == (b"HTTP/1.1 204", b"")


def test_only_the_main_loop_closes_a_socket_whose_client_has_gone():
    ours, theirs = socket.socketpair()
    theirs.close()
    sockets = {}
    connection = Connection(SimpleNamespace(active_channels={}), ours, "", Adjustments(), sockets)
    at_once(lambda: connection.send(b"late"))
    assert list(sockets.values()) == [connection]
    connection.send(b"late")
    assert sockets == {}


def test_a_silent_connection_is_closed_in_the_end():
    with serving(channel_timeout=1, cleanup_interval=1) as connect:
        silent = connect()
        silent.connect()
        assert silent.sock.recv(1) == b""


@pytest.mark.parametrize(
    ("requests", "unsent", "expected"),
    [(1, 99, False), (1, 100, True), (0, 1, True), (0, 0, False)],
)
def test_the_main_loop_sends_only_what_a_thread_has_left_to_it(requests, unsent, expected):
    connection = Connection.__new__(Connection)
    connection.adj = Adjustments(outbuf_high_watermark=100)
    connection.requests, connection.total_outbufs_len = [None] * requests, unsent
    assert bool(connection.writable()) is expected
