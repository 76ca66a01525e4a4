"""A database that has gone is never taken for a new site."""

import os
import shutil
import sys

import pytest

from tests.hosting.hosts import add_user, administer, refusal, succeed, users
from tests.servers import Host

pytestmark = pytest.mark.slow

LOSSES = {
    "emptied": lambda path: os.truncate(path, 0),
    "deleted": lambda path: path.unlink(),
    "cut to a byte": lambda path: os.truncate(path, 1),
    "cut in half": lambda path: os.truncate(path, path.stat().st_size // 2),
    "cut within its last page": lambda path: os.truncate(path, path.stat().st_size - 4000),
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("original"))
    add_user(host, "bjorn")
    succeed(host.run("backup", "yesterday.gz"))
    return host


@pytest.fixture
def site(original, tmp_path):
    shutil.copytree(original.data, tmp_path / "data")
    return Host(tmp_path)


@pytest.fixture
def backup(original):
    return original.folder / "yesterday.gz"


@pytest.mark.parametrize("loss", LOSSES)
def test_start_up_stops_and_names_the_backup_that_brings_it_back(site, backup, loss):
    LOSSES[loss](site.data / "eda.sqlite3")
    message = refusal(site.run("serve", "--port", "0", "--no-browser"))
    assert f"The latest backup is {backup}" in message
    assert "`eda restore FILE`" in message
    assert "`eda start-afresh`" in message
    succeed(site.run("restore", backup))
    assert users(site) == ["bjorn"]


def test_no_command_makes_a_new_site_of_it(site, backup):
    good = backup.read_bytes()
    LOSSES["emptied"](site.data / "eda.sqlite3")
    succeed(site.manage("migrate"))
    for command in (["backup", backup], ["demo"], ["link", "--host"], ["clear-guests"]):
        assert "is empty or missing" in refusal(site.run(*command))
    wsgi = Host(site.folder, command=(sys.executable, "-c", "import eda_site.wsgi"))
    assert "is empty or missing" in wsgi.run().stderr
    assert backup.read_bytes() == good


def test_a_folder_of_the_first_release_is_known_by_its_backups(site, backup):
    for name in ("eda-site.txt", "eda.sqlite3"):
        (site.data / name).unlink()
    daily = site.data / "backups" / "daily-2026-01-01.sqlite3.gz"
    daily.parent.mkdir()
    shutil.copy(backup, daily)
    assert f"The latest backup is {daily}" in refusal(site.run("demo"))


def test_a_folder_of_the_first_release_is_known_by_its_static_files(tmp_path):
    host = Host(tmp_path)
    (host.data / "eda-static").mkdir(parents=True)
    (host.data / "eda-static/collected.txt").touch()
    assert "is empty or missing" in refusal(host.run("demo"))


def test_a_new_site_starts_after_djangos_own_deployment_steps(tmp_path):
    host = Host(tmp_path)
    succeed(host.manage("migrate"))
    succeed(host.manage("collectstatic", "--no-input"))
    assert users(host) == []


def test_a_damaged_page_does_not_bar_the_fresh_start_that_is_offered(site, tmp_path):
    with (site.data / "eda.sqlite3").open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"rubble" * 600)
    assert "`eda start-afresh`" in refusal(site.run("backup", tmp_path / "eda.gz"))
    assert "is kept in" in succeed(site.run("start-afresh"))


@pytest.mark.parametrize("loss", ["deleted", "cut in half"])
def test_starting_afresh_is_for_a_lost_database_alone(site, loss):
    assert "is not lost" in refusal(site.run("start-afresh"))
    LOSSES[loss](site.data / "eda.sqlite3")
    succeed(site.run("start-afresh"))
    assert users(site) == []
    assert len(list(site.data.glob("backups/damaged-*/eda.sqlite3"))) == (loss != "deleted")


@pytest.mark.parametrize("restored", [True, False])
def test_an_empty_postgres_database_is_lost_too(new_host, tmp_path, restored):
    host, backup = new_host("postgres"), tmp_path / "eda.gz"
    add_user(host, "bjorn")
    succeed(host.run("backup", backup))
    administer("DROP SCHEMA public CASCADE; CREATE SCHEMA public", host)
    assert f"The latest backup is {backup}" in refusal(host.run("serve", "--port", "0"))
    succeed(host.run("restore", backup) if restored else host.run("start-afresh"))
    assert users(host) == ["bjorn"] * restored
