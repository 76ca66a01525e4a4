import os
import re
import signal
import socket
import stat
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.hosting.hosts import add_user, kept, later, python, refusal, users
from tests.servers import EDA


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_the_server_cleanly(host, how):
    with host.serve() as server:
        assert server.fetch("/healthz").status == 200
        assert server.stop(how) == 0
        assert server.output.endswith("Ctrl-C stops it.\nStopped.\n")


def test_an_interrupt_stops_a_server_that_a_script_started_in_the_background(host):
    # A shell starts its background jobs with interrupts ignored, and Python leaves them so.
    ignoring = ("sh", "-c", 'trap "" INT; exec "$0" "$@"', EDA)
    with replace(host, command=ignoring).serve() as server:
        assert server.stop(signal.SIGINT) == 0


def test_the_first_start_loads_the_book_and_keeps_the_data_private(new_host):
    host = new_host("sqlite")
    with host.serve():
        pass
    (daily,) = host.data.glob("backups/*")
    assert daily.name.startswith("daily-")
    for path in (host.data, host.data / "eda.sqlite3", daily):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    done = host.manage("shell", "--verbosity=0", "-c", "print(Talent.objects.count())")
    assert done.stdout == "172\n"


def test_a_hosts_own_files_in_the_data_folder_are_left_alone(host):
    theirs = [host.data / name / "map.pdf" for name in ("static", "printed", "scratch-notes")]
    for path in theirs:
        path.parent.mkdir(parents=True)
        path.touch()
        for old in (path, path.parent):
            os.utime(old, (0, 0))
    with host.serve() as server:
        assert server.fetch("/blank-sheet.pdf").status == 200
    assert [path for path in theirs if not path.exists()] == []


def test_each_installation_has_a_key_of_its_own_and_keeps_it(new_host):
    ours, theirs = new_host(), new_host()
    show = "from django.conf import settings; print(settings.SECRET_KEY)"
    key = python(ours, show)
    assert len(key) >= 50
    assert python(ours, show) == key != python(theirs, show)


def test_processes_that_start_at_once_share_data_and_sign_ins(host):
    host = later(host)
    on_postgres = "EDA_DATABASE_URL" in host.settings
    hosts = [replace(host, folder=host.folder / str(n)) if on_postgres else host for n in range(3)]
    with ExitStack() as stack:
        servers = [stack.enter_context(each.serve(wait=False)) for each in hosts]
        for server in servers:
            server.wait_until_ready()
            server.opener = servers[0].opener
        servers[0].fetch("/later/keep", b"a portrait")
        first, *others = map(kept, servers)
    assert first["you"]
    assert others == [first, first]


def test_a_busy_port_is_named_before_the_data_is_touched(host):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = refusal(host.run("serve", "--port", str(port)))
    assert f"Port {port} is in use" in message
    assert "--port" in message
    assert not host.data.exists()


@pytest.mark.parametrize("port", ["70000", "-1", "eighty"])
def test_a_bad_port_is_refused(host, port):
    assert "is not a port" in refusal(host.run("serve", f"--port={port}"))


def test_an_unwritable_folder_stops_only_what_needs_it(host):
    # Not even root can make a folder inside a file.
    (host.folder / "file").touch()
    host.settings["EDA_DATA_DIR"] = str(host.folder / "file" / "data")
    assert "Set EDA_DATA_DIR" in refusal(host.run("serve", "--port", "0"))
    assert host.run("check").returncode == 0


def test_a_bad_setting_stops_start_up_with_the_fix(host):
    host.settings["EDA_SITE_URL"] = "eda.example.org"
    assert "such as https://" in refusal(host.run("serve", "--port", "0"))
    assert "such as https://" in refusal(host.manage("check"))


def test_an_unreachable_postgres_is_explained_without_its_password(host):
    nowhere = str(host.folder.parent).replace("/", "%2F")
    host.settings["EDA_DATABASE_URL"] = f"postgres://eda:hunter2@{nowhere}/eda"
    message = refusal(host.run("serve", "--port", "0"))
    assert "EDA_DATABASE_URL" in message
    assert "hunter2" not in message


def test_an_upgrade_backs_up_first_and_the_older_version_then_refuses(new_host):
    host = new_host()
    add_user(host, "bjorn")
    assert not list(host.data.glob("backups/*"))
    add_user(later(host), "maren")

    assert "later version" in refusal(host.run("serve", "--port", "0"))

    (backup,) = host.data.glob("backups/before-upgrade-*")
    # On PostgreSQL the way back is an empty database.
    older = new_host() if "EDA_DATABASE_URL" in host.settings else host
    assert older.run("restore", backup).returncode == 0
    assert users(older) == ["bjorn"]


def test_the_real_server_keeps_a_connection_open_after_an_answer_without_a_body(new_host):
    with new_host("sqlite").serve() as server:
        icon = re.search(r'rel="icon" href="([^"]+)"', server.fetch("/").text)[1]
        with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=60)) as client:
            client.request(
                "GET", icon, headers={"If-None-Match": server.fetch(icon).headers["ETag"]}
            )
            response = client.getresponse()
            assert (response.status, response.will_close) == (304, False)


def test_a_low_limit_on_open_files_turns_no_device_away(new_host):
    limited = ("sh", "-c", 'ulimit -S -n 64 && exec "$0" "$@"', EDA)
    with replace(new_host("sqlite"), command=limited).serve() as server, ExitStack() as devices:
        for _ in range(100):
            device = HTTPConnection(urlsplit(server.url).netloc, timeout=20)
            devices.enter_context(closing(device)).request("GET", "/healthz")
            assert device.getresponse().status == 200
