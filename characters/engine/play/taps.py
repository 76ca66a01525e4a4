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
SIGNS = {"+": 1, "-": -1}


def tap(record: Record, name: str) -> Move:
    """Make the move of this name: "end-fight", or a step such as "-hp" or "+condition:prone"."""
    if name in NAMED_MOVES:
        return NAMED_MOVES[name](record)
    if name[:1] not in SIGNS:
        raise IllegalMove("That is not something that can be changed here.")
    return tending.step(record, name[1:], SIGNS[name[0]])


# These names were released, and programs may use them.
MOMENTS = NAMED_MOVES
