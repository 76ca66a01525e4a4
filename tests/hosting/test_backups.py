import gzip
import json
import os
import signal
import sqlite3
import stat
import threading
from contextlib import closing
from datetime import date, timedelta

import pytest
from django.db import connection

from characters.models import Character
from eda_site.hosting import daily
from eda_site.hosting.contents import contents_of_backup
from tests.hosting.hosts import add_user, kept, later, python, refusal, succeed, users

pytestmark = pytest.mark.slow

PORTRAIT = bytes(range(256)) * 8
A_TABLE = """
from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party
from tests import cast
from tests.hosting.full_site import fill
from tests.parties.table import newcomer
fill()
maren = newcomer(found_party(Intent(cast.guest()), "The Ash Company", "Greta"))
Portrait.objects.create(character=maren, jpeg=bytes(range(256)), crop_y=30, crop_zoom=250)
"""


def unpacked(backup):
    plain = backup.with_name("unpacked.sqlite3")
    plain.write_bytes(gzip.decompress(backup.read_bytes()))
    return closing(sqlite3.connect(plain))


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
def test_a_backup_made_while_serving_brings_back_data_and_sign_ins(new_host, tmp_path, target):
    new, old = later(new_host(target)), later(new_host())
    backup = tmp_path / "eda.sqlite3.gz"
    with old.serve() as first:
        first.fetch("/later/keep", PORTRAIT)
        before = kept(first)
        succeed(old.run("backup", backup))
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert before["you"]
    assert before["keepsakes"][0]["portrait"] == PORTRAIT.hex()

    succeed(new.run("restore", backup))

    with new.serve() as second:
        second.opener = first.opener
        assert kept(second) == before
        assert second.fetch("/later/keep", b"new rows get new ids").status == 201


def every_row(host):
    rows = json.loads(succeed(host.manage("dumpdata", "--all")))
    # A many-to-many field has no order, and each database lists it in its own.
    for row in rows:
        if row["model"] == "characters.scenechange":
            row["fields"]["moves"].sort()
    return {(row["model"], row["pk"]): row["fields"] for row in rows}


def test_every_row_moves_from_sqlite_into_postgres_and_back(new_host, tmp_path):
    server, laptop, spare = (later(new_host(e)) for e in ("postgres", "sqlite", "sqlite"))
    python(laptop, A_TABLE)
    with laptop.serve() as running:
        running.fetch("/later/keep", PORTRAIT)
    before = every_row(laptop)
    assert {"characters.portrait", "characters.member", "later.keepsake"} < {m for m, _ in before}

    for source, target in ((laptop, server), (server, spare)):
        succeed(source.run("backup", tmp_path / "move.gz"))
        succeed(target.run("restore", tmp_path / "move.gz"))
        assert every_row(target) == before


def test_a_backup_is_of_one_moment_while_players_write(host, tmp_path):
    host, done = later(host), threading.Event()

    def write():
        for _ in range(2000):
            if not done.wait(0.005):
                server.fetch("/later/keep", b"")

    with host.serve() as server:
        writer = threading.Thread(target=write)
        writer.start()
        result = host.run("backup", tmp_path / "busy.gz")
        done.set()
        writer.join()
    succeed(result)
    with unpacked(tmp_path / "busy.gz") as database:
        keepsakes, admirers = (
            database.execute(f"SELECT count(*) FROM later_{table}").fetchone()[0]
            for table in ("keepsake", "keepsake_admirers")
        )
    assert keepsakes == admirers > 0


def test_a_later_version_restores_an_older_backup(new_host, tmp_path):
    old, new = new_host(), later(new_host())
    add_user(old, "bjorn")
    succeed(old.run("backup", tmp_path / "old.gz"))
    succeed(new.run("restore", tmp_path / "old.gz"))
    assert python(new, "k = Keepsake.objects.get(); print(k, k.owner.username)") == "A gift bjorn"


def test_backing_up_does_not_upgrade(host, tmp_path):
    add_user(host, "bjorn")
    succeed(later(host).run("backup", tmp_path / "old.gz"))
    succeed(host.run("restore", tmp_path / "old.gz"))
    assert users(host) == ["bjorn"]


def test_a_plain_database_is_restored_with_the_changes_in_its_log(new_host):
    crashed, host = later(new_host("sqlite")), later(new_host())
    with crashed.serve() as server:
        server.fetch("/later/keep", b"")
        server.stop(signal.SIGKILL)
    succeed(host.run("restore", crashed.data / "eda.sqlite3"))
    assert python(host, "print(Keepsake.objects.count())") == "1"


def test_a_restore_can_be_undone(host, tmp_path):
    succeed(host.run("backup", tmp_path / "empty.gz"))
    add_user(host, "maren")
    said = succeed(host.run("restore", tmp_path / "empty.gz"))
    assert users(host) == []
    (copy,) = host.data.glob("backups/before-restore-*")
    assert str(copy) in said
    succeed(host.run("restore", copy))
    assert users(host) == ["maren"]


def test_a_bad_file_is_refused_and_changes_nothing(new_host, tmp_path):
    host = new_host()
    succeed(later(new_host()).run("backup", tmp_path / "later"))
    succeed(host.run("backup", tmp_path / "good"))
    good = (tmp_path / "good").read_bytes()
    middle = len(good) // 2
    damaged = {
        "empty": b"",
        "text": b"a shopping list",
        "packed text": gzip.compress(b"a shopping list" * 100),
        "cut short": good[:middle],
        "flipped bit": good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :],
    }
    add_user(host, "bjorn")

    for name, content in damaged.items():
        (tmp_path / name).write_bytes(content)
        assert "is damaged, or was not made by" in refusal(host.run("restore", tmp_path / name))
    assert "cannot be read" in refusal(host.run("restore", tmp_path / "missing"))
    assert "later version" in refusal(host.run("restore", tmp_path / "later"))

    assert users(host) == ["bjorn"]
    assert not list(host.data.glob("eda-scratch-*"))


def test_a_restore_waits_for_the_server_to_stop(host, tmp_path):
    with host.serve():
        succeed(host.run("backup", tmp_path / "now.gz"))
        assert "Stop `eda serve`" in refusal(host.run("restore", tmp_path / "now.gz"))


def test_a_damaged_database_is_explained_then_kept_and_replaced(new_host, tmp_path):
    host = new_host("sqlite")
    add_user(host, "bjorn")
    succeed(host.run("backup", tmp_path / "good.gz"))
    (host.data / "eda.sqlite3").write_bytes(b"rubble" * 1000)

    assert "`eda restore FILE`" in refusal(host.run("serve", "--port", "0"))
    succeed(host.run("restore", tmp_path / "good.gz"))

    assert users(host) == ["bjorn"]
    (copy,) = host.data.glob("backups/damaged-*/eda.sqlite3")
    assert copy.read_bytes() == b"rubble" * 1000


def test_a_database_with_a_damaged_page_never_replaces_a_good_backup(new_host, tmp_path):
    host, backup = new_host("sqlite"), tmp_path / "good.gz"
    succeed(host.run("backup", backup))
    good, live = backup.read_bytes(), host.data / "eda.sqlite3"
    with closing(sqlite3.connect(live)) as database:
        (start,) = database.execute(
            "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size"
            " WHERE name = 'characters_character'"
        ).fetchone()
    with live.open("r+b") as file:
        file.seek(start)
        file.write(b"rubble")

    assert "`eda restore FILE`" in refusal(host.run("backup", backup))
    assert backup.read_bytes() == good


def test_a_mistyped_data_folder_never_replaces_a_backup(new_host, tmp_path):
    backup, mistyped = tmp_path / "good.gz", new_host()
    assert "nothing but the book" in new_host().run("backup", backup).stderr
    good = backup.read_bytes()
    assert "EDA_DATA_DIR" in refusal(mistyped.run("backup", backup))
    assert backup.read_bytes() == good


def test_a_backup_overwrites_only_another_backup(host, tmp_path):
    notes = tmp_path / "notes"
    for content in (b"the campaign", gzip.compress(b"the campaign")):
        notes.write_bytes(content)
        assert "is not a backup" in refusal(host.run("backup", notes))
        assert notes.read_bytes() == content
    assert "cannot be written" in refusal(host.run("backup", tmp_path / "no folder" / "eda.gz"))
    for _ in range(2):
        succeed(host.run("backup", tmp_path / "eda.gz"))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite hosts back up daily")
@pytest.mark.django_db(transaction=True)
def test_daily_backups_rotate_and_leave_other_backups_alone(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    folder = tmp_path / "backups"
    folder.mkdir()
    for name in ("before-upgrade-2020.sqlite3.gz", "eda-scratch-abandoned"):
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    days = [date(2026, 1, 1) + timedelta(days=n) for n in range(16)]

    for day in days:
        daily.back_up_for(day)

    assert sorted(path.name for path in folder.iterdir()) == [
        "before-upgrade-2020.sqlite3.gz",
        *(f"daily-{day}.sqlite3.gz" for day in days[2:]),
    ]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite hosts back up daily")
@pytest.mark.django_db(transaction=True)
def test_the_last_daily_backup_before_a_loss_is_never_pushed_out(settings, tmp_path, bjorn):
    settings.DATA_DIR = tmp_path
    days = [date(2026, 1, 1) + timedelta(days=n) for n in range(18)]
    for day in days[:2]:
        daily.back_up_for(day)
    Character.objects.all().delete()
    for day in days[2:]:
        daily.back_up_for(day)

    (fuller,) = tmp_path.glob("backups/fuller-*")
    assert fuller.name.endswith("daily-2026-01-02.sqlite3.gz")
    assert contents_of_backup(fuller).counts["characters"] == 1
    assert len(list(tmp_path.glob("backups/daily-*"))) == 14


def test_a_database_that_is_deleted_while_serving_is_not_backed_up(new_host):
    host = new_host("sqlite")
    deleted = """
from django.db import connection
from eda_site.hosting import daily, lost
connection.close()
lost.database_path().unlink()
try:
    daily.back_up_for("2026-01-01")
except Exception as error:
    print(error)
"""
    assert "emptied or deleted" in python(host, deleted)
    assert not list(host.data.glob("backups/*"))


def test_a_repeated_backup_keeps_a_fuller_one_unless_told_not_to(host, tmp_path):
    backup = tmp_path / "eda.gz"
    for name in ("bjorn", "maren"):
        add_user(host, name)
        succeed(host.run("backup", backup))
    full = backup.read_bytes()
    python(host, "User.objects.first().delete()")

    done = host.run("backup", backup)

    (fuller,) = tmp_path.glob("fuller-*")
    assert f"more named players (2 against 1), so it is kept as {fuller}" in done.stderr
    assert (done.returncode, fuller.read_bytes()) == (0, full)
    python(host, "User.objects.first().delete()")
    succeed(host.run("backup", backup, "--replace"))
    assert list(tmp_path.glob("fuller-*")) == [fuller]


def test_another_sites_backup_is_not_overwritten(new_host, tmp_path):
    ours, theirs, backup = new_host(), new_host(), tmp_path / "eda.gz"
    for host in (ours, theirs):
        add_user(host, "bjorn")
    succeed(theirs.run("backup", backup))
    before = backup.read_bytes()
    assert "another site's backup" in refusal(ours.run("backup", backup))
    assert backup.read_bytes() == before


def test_deleted_text_is_not_in_a_backup(new_host, tmp_path):
    host, backup = later(new_host("sqlite")), tmp_path / "eda.gz"
    add_user(host, "bjorn")
    with closing(sqlite3.connect(host.data / "eda.sqlite3", isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.execute("UPDATE eda_site_user SET password = ?", ["my secret diary " * 500_000])
        database.execute("DELETE FROM eda_site_user")
    assert b"secret diary" in (host.data / "eda.sqlite3").read_bytes()
    succeed(host.run("backup", backup))
    plain = gzip.decompress(backup.read_bytes())
    assert b"secret diary" not in plain
    assert len(plain) < 2_000_000


@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_a_killed_backup_leaves_nothing_past_the_next_command(host, tmp_path, how):
    target = tmp_path / "elsewhere" / "eda.gz"
    target.parent.mkdir()
    killed = f"""
import os, signal
from django.core.management import call_command
from eda_site.hosting import scratch
scratch.replace_durably = lambda *_: os.kill(os.getpid(), signal.{how})
call_command("backup", {str(target)!r})
"""
    assert host.manage("shell", "-c", killed).returncode != 0
    assert len(list(target.parent.iterdir())) == (how == "SIGKILL")
    succeed(host.run("clear-guests"))
    assert [*target.parent.iterdir(), *host.data.glob("eda-scratch-*")] == []


def test_a_program_can_back_up_from_any_thread(host, tmp_path):
    backup = tmp_path / "eda.gz"
    scheduled = f"""
from concurrent.futures import ThreadPoolExecutor
from django.core.management import call_command
ThreadPoolExecutor().submit(call_command, "backup", {str(backup)!r}).result()
"""
    assert f"Saved all data to {backup}" in python(host, scheduled)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="these are SQLite's settings")
@pytest.mark.parametrize("pragma", ["fullfsync", "checkpoint_fullfsync", "secure_delete"])
def test_sqlite_syncs_fully_and_erases_what_is_deleted(db, pragma):
    with connection.cursor() as cursor:
        assert cursor.execute(f"PRAGMA {pragma}").fetchone() == (1,)
