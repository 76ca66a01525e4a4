"""This module backs up a serving SQLite site each day. PostgreSQL's hosts schedule their own."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import pairwise
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils import timezone

from eda_site.hosting import schema, scratch
from eda_site.hosting.backups import SUFFIX, backup_folder, fuller_path, write_backup
from eda_site.hosting.contents import contents_of_backup
from eda_site.hosting.lost import ways_forward

KEPT = 14
_HOUR = 60 * 60

logger = logging.getLogger(__name__)


def back_up_for(day: date) -> None:
    """Make the day's backup unless it is there, and only then drop the oldest."""
    with scratch.backup_lock():
        scratch.sweep()
        path = backup_folder() / f"daily-{day}{SUFFIX}"
        if path.exists():
            return
        if not schema.applied(connection):
            raise DatabaseError(f"The database has been emptied or deleted.\n{ways_forward()}")
        write_backup(path)
        # Today's counts as the latest, even if a wrong clock has dated others after it.
        dailies = [*sorted(set(path.parent.glob(f"daily-????-??-??{SUFFIX}")) - {path}), path]
        for old, following in pairwise(dailies[: 1 - KEPT]):
            _drop(old, following)


@contextmanager
def daily_backups() -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    stop = threading.Event()
    thread = threading.Thread(target=_watch, args=[stop], name="daily backup", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _drop(old: Path, following: Path) -> None:
    """The last backup before a loss is set aside, since no later one has what was lost."""
    if lost := contents_of_backup(old).lost_in(contents_of_backup(following)):
        kept = old.rename(fuller_path(old))
        logger.warning("%s is kept until you delete it: it has %s.", kept, lost)
    else:
        old.unlink()


def _watch(stop: threading.Event) -> None:
    # Looking every hour suits a laptop that sleeps, and retries after a failure.
    while True:
        try:
            back_up_for(timezone.now().date())
        except Exception:
            logger.exception("The daily backup failed. It will be tried again in an hour.")
        finally:
            connection.close()
        if stop.wait(_HOUR):
            return
