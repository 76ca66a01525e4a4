"""`eda roll` makes a d100 check."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from characters.engine.dice import Check, Result, chance, net_edge, resolve
from characters.engine.numerals import UnclearText, parse_d100, parse_whole_number
from characters.engine.play.moves import Throw
from characters.operations.playing import d100

TARGETS = range(1000)


class Command(BaseCommand):
    """This command rolls against a target, or judges what real dice showed."""

    help = "Roll a d100 check against a target, or judge what real dice showed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "target", type=_target, metavar="TARGET", help="the score to roll under"
        )
        parser.add_argument("--advantage", action="store_true", help="keep the better reading")
        parser.add_argument("--disadvantage", action="store_true", help="keep the worse reading")
        parser.add_argument(
            "--dice",
            nargs="+",
            action="extend",
            type=_roll,
            metavar="N",
            help="rolls to judge, from 1 to 100",
        )
        parser.add_argument(
            "--json", action="store_true", dest="as_json", help="one JSON object for each roll"
        )

    def handle(self, *, target: int, dice: list[int] | None, as_json: bool, **options: Any) -> None:
        edge = net_edge(
            "advantage" if options["advantage"] else None,
            "disadvantage" if options["disadvantage"] else None,
        )
        check = Check(target, edge)
        if not as_json:
            swayed = f" with {edge}" if edge else ""
            self.stdout.write(f"Target {target}{swayed}: {chance(check).success}% to succeed")
        for thrown in dice or [d100()]:
            result = resolve(check, thrown)
            self.stdout.write(_as_json(result) if as_json else _as_text(result))


def _as_json(result: Result) -> str:
    return json.dumps({"roll": result.roll, "outcome": result.outcome, "dos": result.dos})


def _as_text(result: Result) -> str:
    shown = Throw.of("", result, typed=False)
    swap = f" (swapped from {shown.swapped_from})" if shown.swapped_from else ""
    return f"{shown.digits}{swap}: {shown.verdict}"


def _target(text: str) -> int:
    with suppress(UnclearText):
        if (target := parse_whole_number(text)) in TARGETS:
            return target
    raise ArgumentTypeError(f"{text!r} is not a whole number from 0 to {TARGETS[-1]}")


def _roll(text: str) -> int:
    try:
        return parse_d100(text)
    except UnclearText as error:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to 100") from error
