"""`eda validate` checks character files against the rules."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand

from characters.engine.faults import Fault
from characters.engine.words import counted
from characters.files.dossier import BaseBundle
from characters.files.errors import Unreadable
from characters.files.terminal import printable
from characters.games import GAMES
from characters.management.arguments import ILLEGAL, UNREADABLE, read_argument
from characters.management.output import say


class Command(BaseCommand):
    """This command prints each file's sheet or its faults."""

    help = (
        "Check character files against the rules, and print each one's sheet or faults.\n"
        "Exits 0 if all are legal, 1 if any is not, and 2 if any cannot be read."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a character file, or a PDF")
        parser.add_argument(
            "--json", action="store_true", dest="as_json", help="one JSON object for each file"
        )

    def handle(self, *, files: list[str], as_json: bool, **options: Any) -> None:
        if status := max([self.validate(name, as_json=as_json) for name in files]):
            sys.exit(status)

    def validate(self, name: str, *, as_json: bool) -> int:
        try:
            bundle = read_argument(name)
        except Unreadable as error:
            if as_json:
                self.stdout.write(_verdict((Fault("unreadable", str(error)),), None))
            else:
                self.stderr.write(printable(f"{name}: {error}"))
            return UNREADABLE
        for notice in bundle.notices:
            self.stderr.write(printable(f"{name}: {notice}"))
        if as_json:
            self.stdout.write(_verdict(bundle.problems, GAMES[bundle.game].summary(bundle)))
        else:
            say(self.stdout, "\n".join(_report(name, bundle)) + "\n\n")
        return ILLEGAL if bundle.problems else 0


def _verdict(problems: tuple[Fault, ...], sheet: dict[str, Any] | None) -> str:
    found = [{"entry": p.entry, "rule": p.rule, "message": p.message} for p in problems]
    return json.dumps({"legal": not problems, "problems": found, "sheet": sheet})


def _report(name: str, bundle: BaseBundle) -> Iterator[str]:
    if not bundle.problems:
        yield printable(f"{name}: legal")
        yield GAMES[bundle.game].text(bundle)
        return
    faults = counted(len(bundle.problems), "fault")
    yield printable(f"{name}: {bundle.name} is not legal, with {faults}")
    for place, problem in bundle.placed_problems:
        where = f"{place}: " if place else ""
        yield printable(f"  {where}{problem.message} [{problem.rule}]")
