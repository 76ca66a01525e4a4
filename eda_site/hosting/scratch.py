"""This module makes the temporary files of backups, and removes those that a kill left behind."""

import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

_PREFIX = "eda-scratch-"
# This file in a scratch folder names its partial file elsewhere.
_PARTIAL_PATH = "partial-path.txt"


def backup_lock() -> BaseFileLock:
    """One process at a time makes or restores a backup. The lock is reentrant."""
    return FileLock(settings.DATA_DIR / "backup.lock", mode=0o600, is_singleton=True)


@contextmanager
def scratch_file() -> Iterator[Path]:
    # In the data folder: /tmp may be small, and a rename cannot cross from one disk to another.
    with (
        backup_lock(),
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=settings.DATA_DIR) as folder,
    ):
        path = Path(folder) / "eda.sqlite3"
        path.touch(mode=0o600)
        yield path


@contextmanager
def partial_file(target: Path) -> Iterator[Path]:
    """Give a private file beside the target, to be filled and then renamed."""
    partial = target.absolute().with_name(_PREFIX + secrets.token_hex(8))
    with scratch_file() as scratch:
        scratch.with_name(_PARTIAL_PATH).write_bytes(os.fsencode(partial))
        try:
            partial.touch(mode=0o600, exist_ok=False)
            yield partial
        finally:
            partial.unlink(missing_ok=True)


def sweep() -> None:
    """Remove all scratch files, unless another process is at work on a backup."""
    with suppress(Timeout), backup_lock().acquire(timeout=0):
        for folder in settings.DATA_DIR.glob(f"{_PREFIX}*"):
            with suppress(OSError):
                partial = Path(os.fsdecode((folder / _PARTIAL_PATH).read_bytes()))
                if partial.name.startswith(_PREFIX):
                    partial.unlink()
            shutil.rmtree(folder, ignore_errors=True)
        for partial in settings.DATA_DIR.glob(f"backups/{_PREFIX}*"):
            partial.unlink()


def replace_durably(source: Path, target: Path) -> None:
    """Rename a file so that a power cut leaves the old target or the whole new one."""
    _sync(source, os.O_RDWR)
    source.replace(target)
    # Windows and some network disks cannot sync a folder.
    with suppress(OSError):
        _sync(target.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl  # noqa: PLC0415 (Windows has no such module)

            # There, fsync leaves the data in the drive's cache. Network disks refuse this call.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
