"""This module makes the data folder, and locks it and the database against other processes."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from filelock import FileLock

from eda_site.hosting.lost import ways_forward

# Any number will do, so long as every process uses the same.
_ADVISORY_LOCK = 0xEDA


def make_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise _unwritable(error) from error


@contextmanager
def folder_lock() -> Iterator[None]:
    """Work in the data folder alone. A failure to write there is explained."""
    make_data_folder()
    try:
        with FileLock(settings.DATA_DIR / "setup.lock", mode=0o600):
            yield
    except OSError as error:
        raise _unwritable(error) from error


@contextmanager
def database_lock() -> Iterator[None]:
    """Set up or replace the database alone. A failure of the database is explained."""
    with folder_lock(), explained_database_errors():
        if connection.vendor != "postgresql":
            yield
            return
        # Processes that share a PostgreSQL database need not share a folder.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


@contextmanager
def explained_database_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if connection.vendor == "postgresql":
            fix = "Check that PostgreSQL is running and that EDA_DATABASE_URL is right."
        else:
            fix = (
                f"Check that {connection.settings_dict['NAME']} is yours to write and that its "
                f"disk has room. If so, it is damaged.\n{ways_forward()}"
            )
        raise CommandError(f"The database cannot be used: {error}\n{fix}") from error


def _unwritable(error: OSError) -> CommandError:
    return CommandError(
        f"The data folder {settings.DATA_DIR} cannot be written ({error.strerror or error}). "
        "Set EDA_DATA_DIR to a folder of your own on a disk with room."
    )
