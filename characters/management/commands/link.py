"""`eda link` lets a player or the host back in."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from characters.models import Character, Member
from characters.queries.holdings import AccountContents, contents_of_accounts, players
from eda_site.hosting.addresses import lan_addresses
from eda_site.hosting.startup import prepare_database
from eda_site.hosting.terminal import add_port_argument, write_qr_code
from eda_site.links import new_host_link, new_sign_in_link
from eda_site.passwords import folded

MOST_LISTED = 20


class Command(BaseCommand):
    """This command prints a new sign-in link for a player, or for the host's page."""

    help = "Print a new sign-in link for a player, or for the host's page."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        whose = parser.add_mutually_exclusive_group(required=True)
        whose.add_argument(
            "player", nargs="?", metavar="PLAYER", help="their name, or a character's name or id"
        )
        whose.add_argument(
            "--host", action="store_true", help="for the page that lists every player"
        )
        add_port_argument(parser, "the one that eda serves on, 8000 by default")
        parser.add_argument("--lan", action="store_true", help="for a phone on this network")

    def handle(self, *, player: str | None, port: int, lan: bool, **options: Any) -> None:
        origin = settings.SITE_URL or f"http://{_address(lan=lan)}:{port}"
        prepare_database()
        if player is None:
            self.stdout.write("Open this as the host. Any earlier host's link has ended.")
            url = origin + new_host_link()
        else:
            found = _find(player.strip())
            self.stdout.write(f"For {_describe(found)}")
            url = origin + new_sign_in_link(found.user)
        self.stdout.write(url)
        if lan or settings.SITE_URL:
            write_qr_code(self.stdout, url)


def _address(*, lan: bool) -> str:
    addresses = lan_addresses() if lan else ["127.0.0.1"]
    if not addresses:
        raise CommandError("This computer is on no network. Join the Wi-Fi and try again.")
    return addresses[0]


def _find(name: str) -> AccountContents:
    """A link gives the whole account away, so a name that two players answer to gives none."""
    searchable = name and name.isprintable()
    near = contents_of_accounts(list(players(name))) if searchable else []
    exact = [player for player in near if folded(name) in _names(player)]
    if len(exact) == 1:
        return exact[0]
    lead = f"{len(exact)} players answer to {name!r}." if exact else f"Nobody is called {name!r}."
    lines = [f"  {_id(player)}  {_describe(player)}" for player in (exact or near)[:MOST_LISTED]]
    hint = "Give one of these in its place:" if lines else "`eda link --host` lists everyone."
    raise CommandError("\n".join([f"{lead} {hint}", *lines]))


def _names(player: AccountContents) -> set[str]:
    things = _things(player)
    names = [player.name, *(thing.name for thing in things), *(thing.pk for thing in things)]
    return {folded(name) for name in names}


def _id(player: AccountContents) -> str:
    return next((thing.pk for thing in _things(player)), player.name)


def _things(player: AccountContents) -> list[Character | Member]:
    return [*player.characters, *player.seats]


def _describe(player: AccountContents) -> str:
    # Players chose these names, and a terminal would obey control characters in them.
    text = f"{player.name}: {player.summary}"
    return "".join(letter if letter.isprintable() else " " for letter in text)
