"""This module is the `eda backup` command."""

import signal
import threading
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from eda_site.hosting import lost, scratch
from eda_site.hosting.backups import compress, fuller_path, looks_like_backup, snapshot
from eda_site.hosting.contents import contents_of_backup, contents_of_database
from eda_site.hosting.folder import database_lock, explained_database_errors
from eda_site.hosting.startup import prepare_database, refuse_lost_database

_CHECK_SETTINGS = "check EDA_DATA_DIR and EDA_DATABASE_URL."
_NO_SITE = f"No site has used this database yet: {_CHECK_SETTINGS}"


class Command(BaseCommand):
    """This command writes a backup, and loses nothing that the file held before."""

    help = "Save all data to one file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as eda.sqlite3.gz")
        parser.add_argument(
            "--replace", action="store_true", help="overwrite a fuller backup, or another site's"
        )

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        # An older database is saved as it is: the version that serves it may still be running.
        with database_lock():
            refuse_lost_database()
            is_new = not lost.holds_a_site()
        try:
            _refuse_to_overwrite(file, is_new=is_new)
            if is_new:
                prepare_database()
                self.stderr.write(f"This backup will hold nothing but the book. {_NO_SITE}")
            with _sigterm_as_exception():
                self.back_up(file, replace=replace)
        except OSError as error:
            raise CommandError(f"{file} cannot be written ({error.strerror}).") from error
        self.stdout.write(f"Saved all data to {file}. It holds the site's key: keep it private.")

    def back_up(self, file: Path, *, replace: bool) -> None:
        scratch.sweep()
        with explained_database_errors(), snapshot() as copy, scratch.partial_file(file) as partial:
            surplus = "" if replace or not file.exists() else _surplus(file, copy)
            compress(copy, partial)
            if surplus:
                kept = file.rename(fuller_path(file))
                self.stderr.write(f"The earlier backup has {surplus}, so it is kept as {kept}")
            scratch.replace_durably(partial, file)
            lost.remember_backup(file)


@contextmanager
def _sigterm_as_exception() -> Iterator[None]:
    """An exception lets the partial file be removed. Only the main thread can handle signals."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
            stack.callback(signal.signal, signal.SIGTERM, previous)
        yield


def _refuse_to_overwrite(path: Path, *, is_new: bool) -> None:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not (path.is_file() and looks_like_backup(path)):
        raise CommandError(f"{path} exists and is not a backup. Choose another name.")
    if is_new:
        raise CommandError(f"{path} was left as it is. {_NO_SITE}")


def _surplus(backup: Path, database: Path) -> str:
    """Say what the backup has that the database lacks. Another site's backup is refused."""
    old, new = contents_of_backup(backup), contents_of_database(database)
    if old and old.secret_key != new.secret_key:
        raise CommandError(
            f"{backup} is another site's backup, and was left as it is: {_CHECK_SETTINGS} "
            "Choose another name, or add --replace to overwrite it."
        )
    return old.lost_in(new)
