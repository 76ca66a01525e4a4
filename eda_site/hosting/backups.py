"""Write backups. A backup is a gzipped SQLite database, whichever engine the site runs on.

It records its migrations, so a later version brings it up to date as it would any database.
"""

import gzip
import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.utils import timezone

from eda_site.hosting import schema
from eda_site.hosting.transfer import as_default, copy_rows, sqlite_file

SUFFIX = ".sqlite3.gz"
SCRATCH_PREFIX = "eda-scratch-"
SQLITE_HEADER = b"SQLite format 3\0"


def write_backup(path: Path) -> None:
    """Save all data as it stood at one moment. The file appears whole or not at all."""
    with scratch_file() as snapshot:
        if connection.vendor == "sqlite":
            _snapshot_sqlite(snapshot)
        else:
            _snapshot_postgres(snapshot)
        _compress(snapshot, path)


def keep_backup(reason: str) -> Path:
    """Back up into the data folder, before something that changes the database wholesale."""
    path = unused_path(reason, SUFFIX)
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


def backup_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def unused_path(reason: str, suffix: str = "") -> Path:
    return backup_folder() / f"{reason}-{timezone.now():%Y-%m-%d-%H%M%S-%f}{suffix}"


@contextmanager
def scratch_file() -> Iterator[Path]:
    # In the data folder: /tmp may be small, and a rename cannot cross from one disk to another.
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=settings.DATA_DIR) as folder:
        path = Path(folder) / "eda.sqlite3"
        path.touch(mode=0o600)
        yield path


def _snapshot_sqlite(snapshot: Path) -> None:
    connection.ensure_connection()
    with connection.wrap_database_errors, closing(sqlite3.connect(snapshot)) as copy:
        connection.connection.backup(copy)
        # Pages are copied unread, and copies of a damaged database would push out the good ones.
        if not is_sound(copy):
            raise DatabaseError("it is damaged, so it was not backed up")


def _snapshot_postgres(snapshot: Path) -> None:
    source = connections[DEFAULT_DB_ALIAS]
    if schema.is_from_later_version(source):
        raise CommandError(
            "This database was last used by a later version of eda, which alone can back it up "
            "whole. Use that version, or restore into a new, empty database."
        )
    with transaction.atomic(), source.cursor() as cursor, sqlite_file(snapshot) as copy:
        # Every table is read as it stood at the same moment, while players go on writing.
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        applied = schema.applied(source)
        with as_default(copy):
            schema.migrate(copy, only=applied)
        copy_rows(source, copy)


def _compress(snapshot: Path, path: Path) -> None:
    # mkstemp makes a file that its owner alone can read.
    descriptor, name = tempfile.mkstemp(prefix=SCRATCH_PREFIX, dir=path.parent)
    partial = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file, snapshot.open("rb") as plain:
            with gzip.GzipFile(snapshot.name, "wb", compresslevel=6, fileobj=file) as packed:
                shutil.copyfileobj(plain, packed)
            file.flush()
            os.fsync(descriptor)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
