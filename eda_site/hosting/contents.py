"""This module counts what a database or a backup holds, so that two can be compared."""

import gzip
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from eda_site.hosting.scratch import scratch_file

# Backups of every version are read, so these are tables and not models.
_COUNTED = {
    "characters": "characters_character",
    "parties": "characters_party",
    "named players": "eda_site_user WHERE username IS NOT NULL",
    "history entries": "characters_historyentry",
    "journal entries": "characters_journalentry",
    "portraits": "characters_portrait",
}


@dataclass(frozen=True)
class Contents:
    """These are a site's secret key, which tells it from other sites, and the size of its data."""

    secret_key: str
    counts: dict[str, int]

    def __bool__(self) -> bool:
        return any(self.counts.values())

    def lost_in(self, later: "Contents") -> str:
        """Say what the later contents lack of these, or give an empty string."""
        if self and self.secret_key != later.secret_key:
            return "another site's data"
        return ", ".join(
            f"more {things} ({count:,} against {later.counts[things]:,})"
            for things, count in self.counts.items()
            if count > later.counts[things]
        )


def contents_of_database(path: Path) -> Contents:
    """A table that is missing or damaged counts as empty."""
    secret_key, counts = "", dict.fromkeys(_COUNTED, 0)
    with closing(sqlite3.connect(path)) as database:
        with suppress(sqlite3.DatabaseError):
            (secret_key,) = database.execute("SELECT max(value) FROM hosting_secretkey").fetchone()
        for things, rows in _COUNTED.items():
            with suppress(sqlite3.DatabaseError):
                (counts[things],) = database.execute(f"SELECT count(*) FROM {rows}").fetchone()
    return Contents(secret_key or "", counts)


def contents_of_backup(path: Path) -> Contents:
    with scratch_file() as unpacked:
        damage = suppress(gzip.BadGzipFile, EOFError, zlib.error)
        with damage, gzip.open(path) as packed, unpacked.open("wb") as plain:
            shutil.copyfileobj(packed, plain)
        return contents_of_database(unpacked)
