"""This module counts what bears on a roll of a character who has nobody else at the table."""

from characters.engine.combat import checks
from characters.engine.combat.checks import PUSH_IP, Attempt, RollOptions
from characters.engine.combat.combatants import ALONE
from characters.engine.combat.combats import Combat, Edges
from characters.engine.combat.rollables import INITIATIVE, AttackRoll, CastingRoll, Rollable
from characters.engine.combat.situations import Situation
from characters.engine.record import Record
from rules.book import Ritual

__all__ = ["PUSH_IP", "Asking", "Attempt", "Edges", "RollOptions", "Rollable", "attempt"]


def attempt(record: Record, rollable: Rollable, asking: RollOptions) -> Attempt:
    combat = Combat.alone(record)
    situation = Situation(combat, combat[ALONE])
    if isinstance(rollable, AttackRoll):
        situation = situation._replace(doing="attack", weapon=rollable.attack)
    elif isinstance(rollable, CastingRoll):
        is_ritual = isinstance(rollable.spell, Ritual)
        situation = situation._replace(doing="ritual" if is_ritual else "spell")
    elif INITIATIVE in rollable.targets:
        situation = situation._replace(doing="initiative")
    return checks.attempt(situation, rollable, asking)


# These names were released, and programs may use them.
Asking = RollOptions
