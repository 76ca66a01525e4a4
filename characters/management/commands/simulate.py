"""`eda simulate` plays out a fight file's characters against its enemies, many times."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from characters.engine.combat.combats import Combat
from characters.engine.play.moves import IllegalMove
from characters.engine.simulation.odds import FIGHT_DIFFICULTIES, Odds, Share
from characters.engine.simulation.runs import MOST_ROUNDS, USUAL_RUNS, simulate
from characters.engine.simulation.tactics import how_they_play
from characters.engine.words import counted
from characters.files.terminal import printable
from characters.management.arguments import UNREADABLE, exiting_on, fight_argument
from characters.management.output import say

_MOST_RUNS = 100_000


class Command(BaseCommand):
    """This command prints a fight's odds. It ignores the file's steps."""

    help = (
        "Play out a fight file's characters against its enemies, and print the odds.\n"
        "Exits 0, or 2 if the file cannot be read or holds no fight."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a fight file")
        parser.add_argument(
            "--runs", type=int, default=USUAL_RUNS, metavar="N", help=f"{USUAL_RUNS} if left out"
        )
        parser.add_argument(
            "--seed", type=int, default=0, metavar="N", help="one seed gives one answer"
        )
        parser.add_argument("--json", action="store_true", dest="as_json", help="one JSON object")

    def handle(self, *, file: str, runs: int, seed: int, as_json: bool, **options: Any) -> None:
        if not 1 <= runs <= _MOST_RUNS:
            raise CommandError(f"--runs must be from 1 to {_MOST_RUNS}.", returncode=UNREADABLE)
        script = fight_argument(file)
        with exiting_on(IllegalMove, file):
            odds = simulate(script.combat, runs, seed)
        for notice in script.notices:
            self.stderr.write(printable(f"{file}: {notice}"))
        if as_json:
            self.stdout.write(json.dumps(_as_json(script.combat, odds)))
        else:
            say(self.stdout, "\n".join(map(printable, _told(script.combat, odds))))


def _as_json(combat: Combat, odds: Odds) -> dict[str, object]:
    return {
        "runs": odds.runs,
        "wins": odds.wins.value,
        "someone_drops": odds.someone_drops.value,
        "rounds": odds.rounds,
        "unfinished": odds.unfinished.value,
        "difficulty": odds.difficulty,
        "drops": {who: odds.risk(who).value for who in _characters(combat)},
        "errors": {
            "wins": round(odds.wins.error, 4),
            "someone_drops": round(odds.someone_drops.error, 4),
            "rounds": round(odds.rounds_error, 4),
        },
    }


def _told(combat: Combat, odds: Odds) -> Iterator[str]:
    yield f"{odds.difficulty.capitalize()}: {FIGHT_DIFFICULTIES[odds.difficulty]}."
    yield f"Won: {_in_100(odds.wins)}"
    yield f"Someone drops: {_in_100(odds.someone_drops)}"
    yield from (f"  {combat[who].name}: {_in_100(odds.risk(who))}" for who in _characters(combat))
    if odds.undecided:
        yield f"Not over after {MOST_ROUNDS} rounds: {_in_100(odds.unfinished)}"
    yield f"Rounds: {odds.rounds:.1f}, give or take {odds.rounds_error:.1f}"
    yield ""
    yield f"This is from {counted(odds.runs, 'run')}. Each margin holds 19 times in 20."
    yield from how_they_play(combat)


def _characters(combat: Combat) -> list[str]:
    return [who.id for who in combat.combatants.values() if who.is_character and not who.is_dead]


def _in_100(share: Share) -> str:
    return f"{share.percent} in 100, give or take {share.margin}"
