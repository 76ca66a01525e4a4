"""The daily backup of a serving SQLite host. PostgreSQL's hosts run `eda backup` on a timer."""

import logging
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.conf import settings
from django.db import connection
from django.utils import timezone

from eda_site.hosting.backups import SCRATCH_PREFIX, SUFFIX, backup_folder, write_backup

KEPT = 14
_HOUR = 60 * 60

logger = logging.getLogger(__name__)


def back_up_for(day: date) -> None:
    """Make the day's backup unless it is there, and only then drop the oldest."""
    _sweep_scratch()
    path = backup_folder() / f"daily-{day}{SUFFIX}"
    if path.exists():
        return
    write_backup(path)
    others = set(path.parent.glob(f"daily-????-??-??{SUFFIX}")) - {path}
    for old in sorted(others, reverse=True)[KEPT - 1 :]:
        old.unlink(missing_ok=True)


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


def _sweep_scratch() -> None:
    """Remove what a process killed in the middle of a backup left behind."""
    for folder in (settings.DATA_DIR, backup_folder()):
        for path in folder.glob(f"{SCRATCH_PREFIX}*"):
            if path.stat().st_mtime > time.time() - 24 * _HOUR:
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
