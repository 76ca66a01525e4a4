"""The moves that take one tap, each under a name that a button can send."""

from collections.abc import Callable

from characters.engine.play import fights, resting, tending
from characters.engine.play.moves import Move, NotNow
from characters.engine.record import Record

MOMENTS: dict[str, Callable[[Record], Move]] = {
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
    """As in "end-fight", or a step up or down: "-hp", "+condition:prone"."""
    if name in MOMENTS:
        return MOMENTS[name](record)
    step = SIGNS.get(name[:1])
    subject, _, slug = name[1:].partition(":")
    if step and subject in tending.POOLS:
        return tending.change_pool(record, subject, step)
    if step and subject in STEPS:
        return STEPS[subject](record, slug, step)
    raise NotNow("That is not something that can be changed here.")
