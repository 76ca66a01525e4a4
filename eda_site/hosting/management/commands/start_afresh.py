"""This module is the `eda start-afresh` command."""

from typing import Any

from django.core.management import BaseCommand

from eda_site.hosting.restoring import set_lost_database_aside
from eda_site.hosting.startup import prepare_database


class Command(BaseCommand):
    """This command is the host's word that a lost database is not to be restored."""

    help = "Begin an empty site in place of a lost database. Backups are kept."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        if kept := set_lost_database_aside():
            self.stdout.write(f"What was left of the database is kept in {kept}")
        prepare_database(afresh=True)
        self.stdout.write("The site is new and empty. `eda restore FILE` can still replace it.")
