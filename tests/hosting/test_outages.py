import resource
import sys

import pytest

from tests.hosting.hosts import administer, database_name, kept, later


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
def test_a_disk_that_takes_no_more_gives_503_until_it_does(new_host):
    big = bytes(range(256)) * 4000
    with later(new_host("sqlite")).serve() as server:
        server.fetch("/later/keep", b"first")
        before = kept(server)
        pid, unlimited = server.process.pid, resource.RLIM_INFINITY
        # Room for the request, which waitress spools to a file, but not for the database to grow.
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
