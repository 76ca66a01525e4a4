"""This module is the `eda restore` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from eda_site.hosting.restoring import restore
from eda_site.hosting.startup import prepare_database


class Command(BaseCommand):
    """This command restores a backup, and brings it up to this version."""

    help = "Replace all data with a backup's, keeping a copy of what is there."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `eda backup`")

    def handle(self, *, file: Path, **options: Any) -> None:
        kept = restore(file)
        if kept:
            self.stdout.write(f"What was there before is kept in {kept}")
        # The backup may be of a database that was migrated and never served.
        prepare_database(afresh=True)
        self.stdout.write(f"Restored {file}.")
