from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from eda_site.hosting import schema
from eda_site.hosting.backups import looks_like_backup, write_backup
from eda_site.hosting.folder import database_lock, explained_database_errors
from eda_site.hosting.startup import prepare_database

_NO_SITE = "No site has used this database yet: check EDA_DATA_DIR and EDA_DATABASE_URL."


class Command(BaseCommand):
    help = "Save all data to one file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as eda.sqlite3.gz")

    def handle(self, *, file: Path, **options: Any) -> None:
        # An older database is saved as it is: the version that serves it may still be running.
        with database_lock():
            is_new = not schema.applied(connection)
        try:
            _refuse_to_overwrite(file, is_new=is_new)
            if is_new:
                prepare_database()
                self.stderr.write(f"This backup will hold nothing but the book. {_NO_SITE}")
            with explained_database_errors():
                write_backup(file)
        except OSError as error:
            raise CommandError(f"{file} cannot be written ({error.strerror}).") from error
        self.stdout.write(f"Saved all data to {file}. It holds the site's key: keep it private.")


def _refuse_to_overwrite(path: Path, *, is_new: bool) -> None:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not (path.is_file() and looks_like_backup(path)):
        raise CommandError(f"{path} exists and is not a backup. Choose another name.")
    if is_new:
        raise CommandError(f"{path} was left as it is. {_NO_SITE}")
