import os
import resource
import signal
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import pytest

from tests.hosting.hosts import administer, database_name, kept, later
from tests.hosting.table import Player


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
def test_a_disk_that_takes_no_more_gives_503_until_it_does(new_host):
    big = bytes(range(256)) * 4000
    with later(new_host("sqlite")).serve() as server:
        server.fetch("/later/keep", b"first")
        before = kept(server)
        pid, unlimited = server.process.pid, resource.RLIM_INFINITY
        # Room for the request, which the server spools to a file, but not for the database to grow.
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (len(big) + 4096, unlimited))

        for path in ("/later/keep", "/later/remember"):
            reply = server.fetch(path, big)
            assert (reply.status, reply.headers["Retry-After"]) == (503, "10")
            assert "disk is full" in reply.text
        assert kept(server) == before

        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert server.fetch("/later/keep", big).status == 201


def test_a_lost_database_gives_503_until_it_is_back(new_host):
    host = later(new_host("postgres"))
    name = database_name(host)
    cut_off = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname='{name}'"
    with host.serve() as server:
        for _ in range(16):
            server.fetch("/later/keep", b"")
        before = kept(server)
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        administer(cut_off)

        for path in ("/healthz", "/later/kept"):
            reply = server.fetch(path)
            assert reply.status == 503
            assert "cannot reach its database" in reply.text

        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        # Twice as many as the server has threads, each of which held a dead connection.
        assert [kept(server) for _ in range(16)] == [before] * 16


def test_a_full_postgres_gives_503_until_it_has_room(new_host):
    host = new_host("postgres")
    player = Player(host)
    # Filling a real disk takes a mount, so the server is made to raise the error that it would.
    full = """
        CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON characters_historyentry EXECUTE FUNCTION no_room()
    """
    with host.serve() as server:
        administer(full, host)
        refused = player.send(server, "award", "the ambush", xp=5)
        assert (refused.status, "disk is full" in refused.text) == (503, True)
        assert player.open(server).status == 200

        administer("DROP FUNCTION no_room CASCADE", host)
        assert player.send(server, "award", "the ambush", xp=5).status == 302
    assert player.stored()[1] == [[["the ambush", "award"]]]


def workers_of(server):
    children = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    found = set()
    for path in children:
        # A thread may end between the listing and the reading.
        with suppress(OSError):
            found.update(map(int, path.read_text().split()))
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc")
def test_a_dead_pdf_worker_is_replaced_and_one_that_keeps_dying_is_reported(host):
    player = Player(host)
    with host.serve() as server, ThreadPoolExecutor(1) as pool:
        assert player.open(server, "sheet.pdf").body.startswith(b"%PDF-")
        (idle,) = workers_of(server)
        os.kill(idle, signal.SIGKILL)
        assert player.open(server, "sheet.pdf?paper=letter").body.startswith(b"%PDF-")

        asking, killed = pool.submit(player.open, server, "sheet.pdf?fillable=1"), set()
        while wait([asking], timeout=0.05).not_done:
            for worker in workers_of(server) - killed:
                os.kill(worker, signal.SIGKILL)
                killed.add(worker)
        assert asking.result().status == 503
        assert "The PDF maker stopped unexpectedly" in asking.result().text

        assert player.open(server, "sheet.pdf?fillable=1").body.startswith(b"%PDF-")


def test_a_fault_of_ours_is_a_500_and_no_secret_reaches_the_log(host):
    with later(host).serve() as server:
        crashed = server.fetch("/link/OPENSESAME/crash")
        for kind in ("link", "invite", "shared"):
            assert server.fetch(f"/{kind}/OPENSESAME/no/such/page").status == 404
        log = server.output
    assert crashed.status == 500
    assert "The fault is ours" in crashed.text
    assert "A wheel came off" not in crashed.text
    assert "A wheel came off at /link/[secret]" in log
    assert "/invite/[secret]" in log
    assert "OPENSESAME" not in log
