"""These moves roll attributes, skills, initiative, attacks, spells and rituals, by key."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, TypeVar

from characters.engine.combat.checks import RollOptions
from characters.engine.combat.combatants import ALONE
from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import MakeAttack, Roll, UsePower
from characters.engine.combat.options import attempt_of
from characters.engine.combat.playing import play
from characters.engine.combat.resolution import BACKFIRE_IP, FAILED_RITUAL_IP
from characters.engine.combat.rollables import (
    BACKFIRE_FROM,
    INITIATIVE,
    AttackRoll,
    CastingRoll,
    rollables,
)
from characters.engine.dice import Check, resolve
from characters.engine.play.moves import D100, PLACE_NAMES, IllegalMove, Move, Report, Throw, throw
from characters.engine.record import Record

__all__ = [
    "BACKFIRE_FROM",
    "BACKFIRE_IP",
    "FAILED_RITUAL_IP",
    "INITIATIVE",
    "PLACE_NAMES",
    "AttackRoll",
    "CastingRoll",
    "make_roll",
    "plain_roll",
    "roll_command",
    "rollables",
    "with_offers",
]

Rolled = TypeVar("Rolled", bound=MakeAttack | UsePower | Roll)


def roll_command(
    combat: Combat, who: str, key: str, asking: RollOptions
) -> MakeAttack | UsePower | Roll:
    """Return the command for a key of `rollables`. An offer that has left the sheet is dropped."""
    if key not in combat[who].profile.rollables:
        raise IllegalMove("That is no longer on the sheet.")
    kind, _, name = key.partition(":")
    shared: dict[str, Any] = {
        "who": who,
        "edge": asking.edge,
        "push": asking.push,
        "modifier": asking.modifier,
        "needs": asking.needs,
        "dice": (asking.dice, asking.their_dice),
    }
    command: MakeAttack | UsePower | Roll = Roll(with_=key, against=asking.against, **shared)
    if kind == "attack":
        command = MakeAttack(with_=name, second=asking.second or None, **shared)
    elif kind in ("spell", "ritual"):
        command = UsePower(with_=name, **shared)
    return with_offers(combat, command, asking.offers)


def with_offers(combat: Combat, command: Rolled, offers: Collection[str]) -> Rolled:
    """Return the command using the modifiers of these keys or sources that it is offered."""
    if not (offers and (tried := attempt_of(combat, command))):
        return command
    ticked = (offer.key for offer in tried.offered if {offer.key, offer.source} & {*offers})
    return replace(command, using=tuple(dict.fromkeys(ticked)))


def make_roll(record: Record, key: str, asking: RollOptions, d100: D100) -> Move:
    combat = replace(Combat.alone(record), lent=asking.lent)
    return play(combat, roll_command(combat, ALONE, key, asking), d100).moves[-1][1]


def plain_roll(title: str, check: Check, typed: int | None, d100: D100) -> Report:
    """Roll a check that belongs to no combatant."""
    result = resolve(check, throw(typed, d100))
    lines = (f"With {check.edge}.",) if check.edge else ()
    throws = (Throw.of(title, result, typed=typed is not None),)
    return Report("roll", title, throws=throws, lines=lines)


# These names were released, and programs may use them.
Casting = CastingRoll
Strike = AttackRoll
VANGUARD, REARGUARD = PLACE_NAMES["vanguard"], PLACE_NAMES["rearguard"]
