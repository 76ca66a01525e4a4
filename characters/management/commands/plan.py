"""`eda plan` runs the planner on a character file."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from characters.engine.entries import ENTRY
from characters.engine.planning.routes import Route, plan
from characters.engine.planning.steps import Step
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.naming import SlugResolver
from characters.files.terminal import printable
from characters.management.arguments import UNREADABLE, character_argument

UNREACHABLE = 1
CUT_SHORT = "The search could not try every way, so a cheaper route may exist."


class Command(BaseCommand):
    """This command prints the cheapest legal route to some talents."""

    help = (
        "Find the cheapest legal way for a character to own some talents.\n"
        "Exits 1 if a talent cannot be reached, and 2 if the file cannot be read."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a character file, or its PDF")
        parser.add_argument("talents", nargs="+", metavar="TALENT", help="a name or a slug")
        parser.add_argument(
            "--json", action="store_true", dest="as_json", help="the route as one JSON object"
        )

    def handle(self, *, file: str, talents: list[str], as_json: bool, **options: Any) -> None:
        bundle = character_argument(file)
        if not isinstance(bundle, CharacterBundle):
            why = f"{bundle.name} is a Marrow character. Only Eda's talents need a route."
            raise CommandError(printable(f"{file}: {why}"), returncode=UNREADABLE)
        build, names = bundle.record.build, SlugResolver(bundle.record.build.book)
        for notice in bundle.notices:
            self.stderr.write(printable(f"{file}: {notice}"))
        if bundle.problems:
            self.stderr.write(printable(f"{file} is not legal: `eda validate` says why."))
        typed = {names.slug("talent", name): name for name in talents}
        route = plan(build, typed)
        if route.unreachable:
            reasons = (printable(f"{typed[s]}: {why}") for s, why in route.unreachable.items())
            raise CommandError("\n".join(reasons), returncode=UNREACHABLE)
        if not route.is_cheapest:
            self.stderr.write(CUT_SHORT)
        if as_json:
            self.stdout.write(json.dumps({"xp": route.xp, "steps": [*map(_entry, route.steps)]}))
        else:
            self.stdout.write("\n".join(map(printable, _report(route, build.xp))))


def _entry(step: Step) -> dict[str, Any]:
    return {"do": step.entry.do, **ENTRY.dump_python(step.entry, exclude_defaults=True)}


def _report(route: Route, balance: int) -> Iterator[str]:
    if not route.steps:
        yield "Nothing to buy: every goal is owned already."
        return
    width = max(len(step.name) for step in route.steps)
    for step in route.steps:
        yield f"{step.xp:4} XP  {step.name:{width}}  {step.purpose}"
    yield f"{route.xp:4} XP  in all: {balance} in hand, {max(route.xp - balance, 0)} still needed"
