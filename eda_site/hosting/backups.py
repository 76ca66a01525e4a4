"""This module writes backups, which are gzipped SQLite databases whatever the site's engine.

A backup records its migrations, so a later version brings it up to date as it would any database.
"""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.utils import timezone

from eda_site.hosting import schema
from eda_site.hosting.scratch import partial_file, replace_durably, scratch_file
from eda_site.hosting.transfer import as_default, copy_rows, sqlite_file

SUFFIX = ".sqlite3.gz"
SQLITE_HEADER = b"SQLite format 3\0"


def write_backup(path: Path) -> None:
    """Save all data as it stood at one moment. The file appears whole or not at all."""
    with snapshot() as copy, partial_file(path) as partial:
        compress(copy, partial)
        replace_durably(partial, path)


@contextmanager
def snapshot() -> Iterator[Path]:
    """Give a temporary SQLite file that holds all data as it stood at one moment."""
    with scratch_file() as copy:
        if connection.vendor == "sqlite":
            _snapshot_sqlite(copy)
        else:
            _snapshot_postgres(copy)
        yield copy


def compress(database: Path, target: Path) -> None:
    with (
        database.open("rb") as plain,
        target.open("wb") as file,
        gzip.GzipFile(database.name, "wb", compresslevel=6, fileobj=file) as packed,
    ):
        shutil.copyfileobj(plain, packed)


def back_up_before(change: str) -> Path:
    """Back up into the data folder, before something that changes the database wholesale."""
    path = unused_path(f"before-{change}", SUFFIX)
    write_backup(path)
    return path


def looks_like_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as packed:
            return packed.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def is_sound(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def check_soundness() -> None:
    """Raise DatabaseError if the site's SQLite database is damaged."""
    connection.ensure_connection()
    with connection.wrap_database_errors:
        if not is_sound(connection.connection):
            raise DatabaseError("it is damaged, so it was not backed up")


def backup_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def unused_path(reason: str, suffix: str = "") -> Path:
    return backup_folder() / f"{reason}-{_timestamp()}{suffix}"


def fuller_path(backup: Path) -> Path:
    """Give the name under which a backup is kept when its successor holds less."""
    return backup.with_name(f"fuller-{_timestamp()}-{backup.name}")


def _timestamp() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S-%f}"


def _snapshot_sqlite(copy: Path) -> None:
    check_soundness()
    with connection.cursor() as cursor:
        # Unlike a copy of the file, this leaves out free pages, which may hold deleted text.
        cursor.execute("VACUUM INTO %s", [str(copy)])


def _snapshot_postgres(path: Path) -> None:
    source = connections[DEFAULT_DB_ALIAS]
    if schema.is_from_later_version(source):
        raise CommandError(
            "This database was last used by a later version of eda, which alone can back it up "
            "whole. Use that version, or restore into a new, empty database."
        )
    with transaction.atomic(), source.cursor() as cursor, sqlite_file(path) as copy:
        # Every table is read as it stood at the same moment, while players go on writing.
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        applied = schema.applied(source)
        with as_default(copy):
            schema.migrate(copy, only=applied)
        copy_rows(source, copy)
