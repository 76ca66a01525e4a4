"""This module replaces the database with a checked backup, and keeps a copy of what was there."""

import gzip
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from eda_site.hosting import schema
from eda_site.hosting.backups import (
    SQLITE_HEADER,
    back_up_before,
    check_soundness,
    is_sound,
    unused_path,
)
from eda_site.hosting.folder import database_lock
from eda_site.hosting.lost import database_path, holds_a_site
from eda_site.hosting.scratch import replace_durably, scratch_file
from eda_site.hosting.transfer import as_default, copy_rows, sqlite_file

# A server would go on signing sessions with the key that it started with.
_IN_USE = "The site is running on this data. Stop `eda serve`, then try again."


def restore(backup: Path) -> Path | None:
    """Replace all data with the backup's. Returns where the old data is kept, if there was any."""
    with database_lock(), scratch_file() as unpacked:
        _unpack(backup, unpacked)
        with sqlite_file(unpacked) as copy, as_default(copy):
            _check(backup, copy)
            schema.migrate(copy)
        if connection.vendor == "sqlite":
            return _replace_sqlite(unpacked)
        return _replace_postgres(unpacked)


def set_lost_database_aside() -> Path | None:
    """Make way for a new site. Returns where the remains are kept, if there were any."""
    with database_lock():
        try:
            if holds_a_site():
                if connection.vendor == "sqlite":
                    check_soundness()
                raise CommandError(
                    "This site's database is not lost, and was left as it is. For another site, "
                    "set EDA_DATA_DIR to a new folder."
                )
        except OperationalError:
            # A database that is locked or out of reach may be whole.
            raise
        except DatabaseError:
            if connection.vendor != "sqlite":
                raise
        if connection.vendor != "sqlite":
            return None
        live = database_path()
        _refuse_sqlite_in_use(live)
        kept = _keep_damaged_files(live)
        for path in (*_logs(live), live):
            path.unlink(missing_ok=True)
        return kept


def _unpack(backup: Path, unpacked: Path) -> None:
    try:
        file = backup.open("rb")
    except OSError as error:
        raise _refusal(backup, f"cannot be read ({error.strerror})") from error
    try:
        with file, unpacked.open("wb") as plain:
            # Some browsers unpack what they download.
            is_packed = not file.peek().startswith(SQLITE_HEADER)
            shutil.copyfileobj(gzip.GzipFile(fileobj=file) if is_packed else file, plain)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise _refusal(backup, "is damaged, or was not made by `eda backup`") from error
    # A database copied out of a data folder may have its latest changes in the log beside it.
    if not is_packed and (log := _logs(backup)[0]).exists():
        shutil.copyfile(log, _logs(unpacked)[0])


def _check(backup: Path, copy: BaseDatabaseWrapper) -> None:
    try:
        copy.ensure_connection()
        with copy.wrap_database_errors:
            sound = is_sound(copy.connection)
        copy.check_constraints()
        ours = any(app == "eda_site" for app, _ in schema.applied(copy))
    except DatabaseError:
        sound = ours = False
    if not (sound and ours):
        raise _refusal(backup, "is damaged, or was not made by `eda backup`")
    if schema.is_from_later_version(copy):
        raise _refusal(backup, "was made by a later version of eda: upgrade eda to restore it")


def _refusal(backup: Path, reason: str) -> CommandError:
    return CommandError(f"{backup} {reason}. Nothing was changed.")


def _replace_sqlite(unpacked: Path) -> Path | None:
    live = database_path()
    kept = _keep_sqlite(live)
    # A log left over from the old database would be replayed into the new.
    for path in _logs(live):
        path.unlink(missing_ok=True)
    replace_durably(unpacked, live)
    return kept


def _keep_sqlite(live: Path) -> Path | None:
    _refuse_sqlite_in_use(live)
    try:
        with suppress(DatabaseError):
            if holds_a_site():
                return back_up_before("restore")
    finally:
        connection.close()
    return _keep_damaged_files(live)


def _keep_damaged_files(live: Path) -> Path | None:
    """A damaged database cannot be backed up, so its files are copied as they are."""
    files = [path for path in (live, *_logs(live)) if path.exists() and path.stat().st_size]
    if not files:
        return None
    folder = unused_path("damaged")
    folder.mkdir(mode=0o700)
    for path in files:
        shutil.copy2(path, folder)
    return folder


def _logs(live: Path) -> list[Path]:
    return [live.with_name(live.name + suffix) for suffix in ("-wal", "-shm")]


def _refuse_sqlite_in_use(live: Path) -> None:
    connection.close()
    if not (live.exists() and live.stat().st_size):
        return
    # In WAL mode this lock is refused while any other connection is open, even an idle one.
    with closing(sqlite3.connect(live, timeout=1)) as database:
        try:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CommandError(_IN_USE) from error


def _replace_postgres(unpacked: Path) -> Path | None:
    live = connections[DEFAULT_DB_ALIAS]
    if _postgres_in_use():
        raise CommandError(_IN_USE)
    kept = back_up_before("restore") if schema.applied(live) else None
    schema.migrate(live)
    with sqlite_file(unpacked) as copy:
        copy_rows(copy, live)
    return kept


def _postgres_in_use() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = 'eda' AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None
