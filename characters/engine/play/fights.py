"""These moves do the upkeep of a fight, a round or a turn for a character who counts no rounds."""

from collections.abc import Callable
from dataclasses import replace

from characters.engine.combat import upkeep
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import ALONE
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import Base
from characters.engine.play.moves import Move
from characters.engine.record import Record
from characters.engine.state import TIMERS
from characters.engine.words import counted


def start_fight(record: Record) -> Move:
    return _move(record, upkeep.begin_fight, "A fight begins", counts_reactions=True)


def next_round(record: Record) -> Move:
    """Begin any round but the first."""

    def step(fight: CombatBuilder, who: str) -> None:
        for timer in TIMERS:
            upkeep.count_down(fight, who, timer)
        upkeep.begin_round(fight, who)

    return _move(record, step, "A new round", counts_reactions=True)


def start_turn(record: Record) -> Move:
    return _move(record, upkeep.begin_turn, "A turn begins")


def wait_for_momentum(record: Record) -> Move:
    move = gain_momentum(record)
    lines = ("Drops to the Rearguard, and regains a Reaction if one is spent.", *move.report.lines)
    return replace(
        move, report=replace(move.report, title="Waiting", upshot="Momentum", lines=lines)
    )


def gain_momentum(record: Record) -> Move:
    return _move(record, upkeep.gain_momentum, "Momentum")


def end_fight(record: Record) -> Move:
    return _move(record, upkeep.end_fight, "The fight ends")


def _move(
    record: Record,
    step: Callable[[CombatBuilder, str], None],
    title: str,
    *,
    counts_reactions: bool = False,
) -> Move:
    fight = CombatBuilder(Combat.alone(record), Base(), None)
    fight.actor = ALONE
    step(fight, ALONE)
    upshot = counted(fight[ALONE].reactions, "Reaction") if counts_reactions else ""
    return fight.close(ALONE, "fight", title, upshot)
