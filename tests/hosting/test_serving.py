"""The real server meets slow, silent and oversized requests on loopback."""

import asyncio
import errno
import json
import os
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from eda_site.hosting import gateway
from eda_site.hosting.addresses import lan_addresses
from eda_site.hosting.gateway import LARGEST_REQUEST, THREADS, Gateway
from eda_site.hosting.server import listen
from tests.coroutines import run_in_thread
from tests.hosting.hosts import kept, later, refusal
from tests.servers import Host

pytestmark = pytest.mark.slow

SOON = 60
HALF_AN_UPLOAD = b"POST /later/keep HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nhalf"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("serving"), {"EDA_TRUSTED_PROXY": "*"})
    with later(host).serve() as running:
        yield running


def connect(server, sent=b""):
    client = socket.create_connection(("127.0.0.1", urlsplit(server.url).port), SOON)
    client.sendall(sent)
    return client


def device(server):
    return closing(HTTPConnection(urlsplit(server.url).netloc, timeout=SOON))


def wait_for(condition):
    deadline = time.monotonic() + 2 * SOON
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HTTP/1.1\r\nHost: local", HALF_AN_UPLOAD],
    ids=["silent", "half of the headers", "half of the body"],
)
def test_500_idle_connections_lock_nobody_out_and_save_nothing(server, sent):
    before = kept(server)["keepsakes"]
    with ExitStack() as idle:
        for _ in range(500):
            idle.enter_context(connect(server, sent))
        assert server.fetch("/").status == 200
    assert kept(server)["keepsakes"] == before
    assert "Traceback" not in server.output


def test_downloads_that_are_not_read_hold_no_thread(server):
    request = b"GET /later/download HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with ExitStack() as slow:
        for _ in range(THREADS + 1):
            assert slow.enter_context(connect(server, request)).recv(12) == b"HTTP/1.1 200"
        assert server.fetch("/healthz").status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this timeout")
def test_a_stalled_download_is_given_up(monkeypatch):
    monkeypatch.setattr("eda_site.hosting.server.IDLE_SECONDS", 1)
    with listen(0, lan=False) as listener, socket.create_connection(listener.getsockname()):
        sender, _ = listener.accept()
        sender.settimeout(SOON)
        with sender, pytest.raises(TimeoutError) as ended:
            sender.sendall(bytes(64 * 2**20))
    assert ended.value.errno == errno.ETIMEDOUT


def test_a_large_chunked_body_arrives_whole(server):
    piece = bytes(range(256)) * 1000
    with device(server) as client:
        client.request("POST", "/later/keep", iter([piece] * 5))
        assert client.getresponse().status == 201
    assert kept(server)["keepsakes"][-1]["portrait"] == piece.hex() * 5


@pytest.mark.parametrize("headers", [{}, {"Content-Length": LARGEST_REQUEST + 2**20}])
def test_an_oversized_body_is_answered_with_the_limit(server, headers):
    with device(server) as client:
        client.request("POST", "/later/keep", iter([bytes(2**20)] * 101), headers)
        response = client.getresponse()
        assert (response.status, b"100 MiB" in response.read()) == (413, True)


def test_a_stalled_upload_is_given_up(monkeypatch):
    monkeypatch.setattr(gateway, "IDLE_SECONDS", 0.01)
    sent = asyncio.Queue()
    run_in_thread(Gateway(None)({"headers": []}, asyncio.Event().wait, sent.put))
    assert sent.get_nowait()["status"] == 408


def test_an_answer_to_head_has_a_length_and_no_body(server):
    head = b"HEAD /robots.txt HTTP/1.1\r\nHost: localhost\r\n\r\n"
    get = b"GET /robots.txt HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    with connect(server, head + get) as client, client.makefile("rb") as answers:
        first, second, body = answers.read().split(b"\r\n\r\n")
    assert b"content-length: %d" % len(body) in first.lower()
    assert second.startswith(b"HTTP/1.1 200")


def test_a_request_that_cannot_be_read_is_refused(server):
    with connect(server, b"nonsense /link/OPENSESAME/\r\n\r\n") as client:
        assert b" 400 " in client.recv(100)
    assert "OPENSESAME" not in server.output


@pytest.mark.parametrize("address", ["203.0.113.9", "::ffff:203.0.113.9", "2001:db8::7"])
def test_the_client_is_the_last_that_the_proxy_names(server, address):
    reply = server.fetch("/later/form", headers={"X-Forwarded-For": f"198.51.100.1, {address}"})
    assert json.loads(reply.body)["client"] == address


def test_stopping_finishes_a_short_request_and_waits_for_no_long_one(host):
    asking = b"GET /later/process?wait=%d HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with (
        later(host).serve() as server,
        connect(server, HALF_AN_UPLOAD),
        connect(server, asking % 300),
        connect(server, asking % 1) as short,
    ):
        wait_for(lambda: server.output.count("Answering") == 2)
        assert server.stop() == 0
        assert short.recv(12) == b"HTTP/1.1 200"
        assert "Traceback" not in server.output


def answers_of_two_workers(server):
    answers = {}

    def both_have_answered():
        answer = json.loads(server.fetch("/later/process").body)
        answers[answer.pop("pid")] = answer
        return len(answers) == 2

    wait_for(both_have_answered)
    return answers


def test_workers_share_the_key_and_the_lan_address_and_are_replaced(host):
    with later(host).serve("--workers", "2", "--lan") as server:
        server.fetch("/later/keep", b"")
        port = urlsplit(server.url).port
        lan = next((f"http://{address}:{port}" for address in lan_addresses()), "")
        first = answers_of_two_workers(server)
        assert list(first.values()) == [{"you": 1, "lan": lan}] * 2
        assert server.fetch("/blank-sheet.pdf").body.startswith(b"%PDF-")

        os.kill(killed := next(iter(first)), signal.SIGKILL)
        second = answers_of_two_workers(server)
        assert killed not in second
        assert list(second.values()) == list(first.values())

        assert server.stop() == 0
        assert not any(map(psutil.pid_exists, second))
        assert server.output.count("Ctrl-C stops it") == server.output.count("Stopped.") == 1
    assert len(list(host.data.glob("backups/daily-*"))) == ("EDA_DATABASE_URL" not in host.settings)


def test_workers_give_up_the_port_when_the_server_is_killed(host):
    def is_closed():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", urlsplit(server.url).port)) != 0

    with host.serve("--workers", "2") as server:
        assert server.fetch("/healthz").status == 200
        server.stop(signal.SIGKILL)
        wait_for(is_closed)


@pytest.mark.parametrize("workers", ["0", "many"])
def test_a_bad_number_of_workers_is_refused(host, workers):
    assert "from 1 to 64" in refusal(host.run("serve", "--workers", workers))
