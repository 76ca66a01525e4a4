"""`eda demo` adds a sample party to try the site with."""

import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.urls import reverse

from characters.operations.acting import Intent
from characters.operations.parties.sample import sample_party
from characters.queries.parties import roster
from eda_site.guests import new_guest
from eda_site.hosting.startup import prepare_database
from eda_site.links import new_sign_in_link


class Command(BaseCommand):
    """This command makes the sample party, and prints its members' sign-in links."""

    help = "Add a sample party with a GM and four players, and print their sign-in links."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="one JSON object")

    def handle(self, *, as_json: bool, **options: Any) -> None:
        prepare_database()
        gm = new_guest()
        party = sample_party(Intent(gm))
        players = [
            {
                "character": character.name,
                "sheet": reverse("sheet", args=[character.pk]),
                "link": new_sign_in_link(character.owner),
            }
            for character in roster(party)
        ]
        gm_link = new_sign_in_link(gm)
        if as_json:
            path = reverse("party", args=[party.pk])
            self.stdout.write(json.dumps({"party": path, "gm": gm_link, "players": players}))
        else:
            self.stdout.write(f"Added {party}. Each link signs in whoever opens it.\n\n")
            self.print_links({"The GM": gm_link} | {p["character"]: p["link"] for p in players})

    def print_links(self, links: dict[str, str]) -> None:
        site = settings.SITE_URL or "http://127.0.0.1:8000"
        for name, link in links.items():
            self.stdout.write(f"{name:<8} {site}{link}")
        if not settings.SITE_URL:
            self.stdout.write("\nStart `eda serve` first. If it names another address, use that.")
