"""These moves are what the start and end of a fight, a round or a turn do to one character."""

from characters.engine.ailments import BLEEDING, EVASIVE
from characters.engine.play.moves import Move
from characters.engine.play.tally import MoveBuilder, active_effects
from characters.engine.record import Record
from characters.engine.state import OPENING_REACTIONS, REACTIONS_SPENT
from characters.engine.words import counted
from rules.effects import Drain, GiveReactions


def start_fight(record: Record) -> Move:
    builder = MoveBuilder(record)
    refill_reactions(builder)
    for gift in active_effects(record, GiveReactions):
        if gift.effect.when == "first-round":
            builder.add(OPENING_REACTIONS, gift.effect.amount)
            builder.say(f"{gift.source}: {gift.effect.amount} more in round 1.")
    builder.restore_uses("encounter")
    return builder.move("fight", "A fight begins", counted(builder.reactions, "Reaction"))


def next_round(record: Record) -> Move:
    """Begin any round but the first."""
    builder = MoveBuilder(record)
    if builder.set(OPENING_REACTIONS, 0):
        builder.say("The extra Reaction of round 1 is gone.")
    for gift in active_effects(record, GiveReactions):
        if gift.effect.when == "each-round" and builder.count(REACTIONS_SPENT):
            builder.say(f"{gift.source} gives back {gift.effect.amount}.")
            builder.regain_reactions(gift.effect.amount)
    return builder.move("fight", "A new round", counted(builder.reactions, "Reaction"))


def start_turn(record: Record) -> Move:
    builder = MoveBuilder(record)
    builder.set_condition(EVASIVE, 0)
    for drain in active_effects(record, Drain):
        builder.say(f"{drain.source} deals {drain.effect.amount} damage.")
        builder.take_damage(drain.effect.amount)
    return builder.move("fight", "A turn begins")


def wait_for_momentum(record: Record) -> Move:
    builder = MoveBuilder(record)
    builder.say("Drops to the Rearguard, and regains a Reaction if one is spent.")
    builder.regain_reactions(1)
    return builder.move("fight", "Waiting", "Momentum")


def gain_momentum(record: Record) -> Move:
    """In a GM's fight, Momentum comes with the Rearguard's turn, after the enemies have struck."""
    builder = MoveBuilder(record)
    builder.regain_reactions(1)
    return builder.move("fight", "Momentum")


def end_fight(record: Record) -> Move:
    builder = MoveBuilder(record)
    builder.set(OPENING_REACTIONS, 0)
    for slug in BLEEDING, EVASIVE:
        builder.set_condition(slug, 0)
    return builder.move("fight", "The fight ends")


def refill_reactions(builder: MoveBuilder) -> None:
    before = builder.reactions
    builder.set(REACTIONS_SPENT, 0)
    builder.set(OPENING_REACTIONS, 0)
    if builder.reactions != before:
        builder.say(f"Reactions {before} → {builder.reactions}.")
