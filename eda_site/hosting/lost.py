"""This module tells a lost database from a new one, by what the data folder remembers."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

# It is there once a site has used the folder, and holds the path of the last `eda backup`.
_MARKER = "eda-site.txt"


def database_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def holds_a_site() -> bool:
    """Say whether the database has been set up. Raises DatabaseError if its file is cut short."""
    if connection.vendor == "sqlite":
        # Connecting would make a new file, and discard the write-ahead log of the lost one.
        if not (database_path().exists() and database_path().stat().st_size):
            return False
        _check_length()
    # Making the secret key is the last step of setting up the tables.
    if "hosting_secretkey" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM hosting_secretkey")
        return cursor.fetchone() is not None


def folder_has_had_a_site() -> bool:
    # Version 0.1 left no marker, but it stamped its static files and made backups. The files alone
    # are no trace, since a host may run `collectstatic` before the first start.
    traces = [settings.DATA_DIR / _MARKER, Path(settings.STATIC_ROOT) / "collected.txt"]
    return any(path.exists() for path in traces) or _latest_backup() is not None


def remember_site() -> None:
    (settings.DATA_DIR / _MARKER).touch(mode=0o600)


def remember_backup(path: Path) -> None:
    remember_site()
    (settings.DATA_DIR / _MARKER).write_bytes(os.fsencode(path.absolute()))


def _latest_backup() -> Path | None:
    backups: list[Path] = [*settings.DATA_DIR.glob("backups/*.sqlite3.gz")]
    with suppress(OSError):
        backups.append(Path(os.fsdecode((settings.DATA_DIR / _MARKER).read_bytes())))
    found = [path for path in backups if path.is_file() and path.stat().st_size]
    return max(found, key=lambda path: path.stat().st_mtime, default=None)


def ways_forward() -> str:
    """Tell the host of a lost or damaged database what they can do."""
    if backup := _latest_backup():
        made = datetime.fromtimestamp(backup.stat().st_mtime, UTC)
        latest = f"The latest backup is {backup}, made {made:%Y-%m-%d %H:%M} UTC."
    else:
        latest = f"There is no backup in {settings.DATA_DIR / 'backups'}."
    return (
        f"{latest}\nTo bring a backup back, run `eda restore FILE`.\n"
        "To start afresh without the old data, run `eda start-afresh`."
    )


def _check_length() -> None:
    """SQLite opens some truncated files, and fails only when it reads what is missing."""
    # Not Django's connection, which would stay open on the file if it failed to connect.
    path = database_path()
    with connection.wrap_database_errors, closing(sqlite3.connect(path, timeout=20)) as database:
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        # A sound file is short too while its last pages are in the write-ahead log.
        is_short = path.stat().st_size < database.execute(size).fetchone()[0]
        if is_short and database.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise DatabaseError("its file is cut short")
