"""`eda clear-guests` deletes the guests who have nothing."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.template.defaultfilters import pluralize

from characters.operations.accounts import clear_guests
from characters.queries.holdings import empty_guests
from eda_site.hosting.startup import prepare_database
from eda_site.sessions import SessionStore


class Command(BaseCommand):
    """This command deletes each guest who owns no character and is in no party."""

    help = "Clear out guests who own nothing, not even in the bin, and are in no party."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *, dry_run: bool, **options: Any) -> None:
        prepare_database()
        if dry_run:
            verb, count = "Would clear", empty_guests().count()
        else:
            SessionStore.clear_expired()
            verb, count = "Cleared", clear_guests()
        self.stdout.write(f"{verb} out {count} guest{pluralize(count)}.")
