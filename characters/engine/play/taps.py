"""This module maps the name that a button sends to a move that needs no form."""

from collections.abc import Callable

from characters.engine.play import fights, resting, tending
from characters.engine.play.moves import IllegalMove, Move
from characters.engine.record import Record

NAMED_MOVES: dict[str, Callable[[Record], Move]] = {
    "start-fight": fights.start_fight,
    "next-round": fights.next_round,
    "start-turn": fights.start_turn,
    "wait": fights.wait_for_momentum,
    "end-fight": fights.end_fight,
    "short-rest": resting.short_rest,
}
STEPS: dict[str, Callable[[Record, str, int], Move]] = {
    "condition": tending.change_condition,
    "injury": tending.change_injury,
    "treated": tending.change_treatment,
    "disease": tending.change_disease,
    "used": tending.change_uses,
    "lasting": tending.change_lasting,
    "consumed": tending.consume,
}
SIGNS = {"+": 1, "-": -1}


def tap(record: Record, name: str) -> Move:
    """Make the move of this name: "end-fight", or a step such as "-hp" or "+condition:prone"."""
    if name in NAMED_MOVES:
        return NAMED_MOVES[name](record)
    step = SIGNS.get(name[:1])
    subject, _, slug = name[1:].partition(":")
    if step and subject in tending.POOLS:
        return tending.change_pool(record, subject, step)
    if step and subject in STEPS:
        return STEPS[subject](record, slug, step)
    raise IllegalMove("That is not something that can be changed here.")


# These names were released, and programs may use them.
MOMENTS = NAMED_MOVES
