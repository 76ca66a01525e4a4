"""Restore a backup: check it, bring it up to date, keep what is there, and only then replace it."""

import gzip
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from eda_site.hosting import schema
from eda_site.hosting.backups import SQLITE_HEADER, is_sound, keep_backup, scratch_file, unused_path
from eda_site.hosting.folder import database_lock
from eda_site.hosting.transfer import as_default, copy_rows, sqlite_file

# A server would go on signing sessions with the key that it started with.
_IN_USE = "The site is running on this data. Stop `eda serve`, then restore again."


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
    live = Path(connection.settings_dict["NAME"])
    connection.close()
    kept = _keep_sqlite(live) if live.exists() else None
    # A log left over from the old database would be replayed into the new.
    for path in _logs(live):
        path.unlink(missing_ok=True)
    with closing(sqlite3.connect(unpacked)) as database:
        # Being a synced write, this also puts the whole file on the disk before the rename.
        database.execute("PRAGMA journal_mode=WAL")
    unpacked.replace(live)
    return kept


def _keep_sqlite(live: Path) -> Path:
    if _sqlite_in_use(live):
        raise CommandError(_IN_USE)
    try:
        return keep_backup("before-restore")
    except DatabaseError:
        # A damaged database cannot be backed up, so its files are kept as they are.
        folder = unused_path("damaged")
        folder.mkdir(mode=0o700)
        for path in filter(Path.exists, [live, *_logs(live)]):
            shutil.copy2(path, folder)
        return folder
    finally:
        connection.close()


def _logs(live: Path) -> list[Path]:
    return [live.with_name(live.name + suffix) for suffix in ("-wal", "-shm")]


def _sqlite_in_use(live: Path) -> bool:
    # In WAL mode this lock is refused while any other connection is open, even an idle one.
    with closing(sqlite3.connect(live, timeout=1)) as database:
        try:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _replace_postgres(unpacked: Path) -> Path | None:
    live = connections[DEFAULT_DB_ALIAS]
    if _postgres_in_use():
        raise CommandError(_IN_USE)
    kept = keep_backup("before-restore") if schema.applied(live) else None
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
