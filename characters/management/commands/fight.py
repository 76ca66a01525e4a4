"""`eda fight` replays a fight file, blow by blow."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand

from characters.engine.combat.playing import Played
from characters.engine.play.moves import Report
from characters.files.eda.fights import Replay, replay, summary_of
from characters.files.terminal import printable
from characters.management.arguments import ILLEGAL, fight_argument
from characters.management.output import say


class Command(BaseCommand):
    """This command plays a file's steps, and prints what came of each or how all stand."""

    help = (
        "Replay a fight file, and print it blow by blow.\n"
        "Exits 0 if every step was played, 1 if any was refused, and 2 if it cannot be read."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a fight file")
        parser.add_argument(
            "--json", action="store_true", dest="as_json", help="how all stand, as one JSON object"
        )

    def handle(self, *, file: str, as_json: bool, **options: Any) -> None:
        script = fight_argument(file)
        for notice in script.notices:
            self.stderr.write(printable(f"{file}: {notice}"))
        replayed = replay(script)
        if as_json:
            answer = {"combatants": summary_of(replayed.combat), "problems": replayed.problems}
            self.stdout.write(json.dumps(answer))
        else:
            say(self.stdout, "\n".join(map(printable, _told(replayed))))
        if replayed.problems:
            sys.exit(ILLEGAL)


def _told(replayed: Replay) -> Iterator[str]:
    for number, step in enumerate(replayed.steps):
        yield from [f"Step {number} is refused: {step}"] if isinstance(step, str) else _step(step)
    yield ""
    for each in summary_of(replayed.combat).values():
        marks = [each["status"]] * (each["status"] != "standing") + each["effects"]
        figures = f"{each['hp']}/{each['max_hp']} HP, Defense {each['defense']}"
        yield ", ".join([f"{each['name']}: {figures}", *marks])


def _step(played: Played) -> Iterator[str]:
    """The whole comes first, and then what it did to each."""
    moves = list(played.moves)
    if played.actor:
        moves.insert(0, moves.pop())
    else:
        yield from _lines("", played.report)
    for who, move in moves:
        if move.report.kind != "upkeep":
            yield from (
                f"  {line}" for line in _lines(f"{played.settled[who].name}: ", move.report)
            )


def _lines(lead: str, report: Report) -> Iterator[str]:
    yield f"{lead}{report.title}{report.upshot and ' → '}{report.upshot}"
    for throw in report.throws:
        verdict = f" at {throw.target}. {throw.verdict}." if throw.outcome else "."
        yield f"    {throw.label}: {throw.digits}{verdict}"
    yield from (f"    {line}" for line in report.lines)
