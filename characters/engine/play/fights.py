"""What the course of a fight does to one character."""

from characters.engine.ailments import BLEEDING, EVASIVE
from characters.engine.play.moves import Move
from characters.engine.play.tally import Tally, in_force
from characters.engine.record import Record
from characters.engine.state import OPENING_REACTIONS, REACTIONS_SPENT
from characters.engine.words import counted
from rules.effects import Drain, GiveReactions


def start_fight(record: Record) -> Move:
    tally = Tally(record)
    refill_reactions(tally)
    for gift in in_force(record, GiveReactions):
        if gift.effect.when == "first-round":
            tally.add(OPENING_REACTIONS, gift.effect.amount)
            tally.say(f"{gift.source}: {gift.effect.amount} more in round 1.")
    tally.restore_uses("encounter")
    return tally.move("fight", "A fight begins", counted(tally.reactions, "Reaction"))


def next_round(record: Record) -> Move:
    """Any round but the first."""
    tally = Tally(record)
    if tally.set(OPENING_REACTIONS, 0):
        tally.say("The extra Reaction of round 1 is gone.")
    for gift in in_force(record, GiveReactions):
        if gift.effect.when == "each-round" and tally.count(REACTIONS_SPENT):
            tally.say(f"{gift.source} gives back {gift.effect.amount}.")
            tally.regain_reactions(gift.effect.amount)
    return tally.move("fight", "A new round", counted(tally.reactions, "Reaction"))


def start_turn(record: Record) -> Move:
    tally = Tally(record)
    tally.set_condition(EVASIVE, 0)
    for drain in in_force(record, Drain):
        tally.say(f"{drain.source} deals {drain.effect.amount} damage.")
        tally.take_damage(drain.effect.amount)
    return tally.move("fight", "A turn begins")


def wait_for_momentum(record: Record) -> Move:
    tally = Tally(record)
    tally.say("Drops to the Rearguard, and regains a Reaction if one is spent.")
    tally.regain_reactions(1)
    return tally.move("fight", "Waiting", "Momentum")


def gain_momentum(record: Record) -> Move:
    """In a GM's fight it comes with the Rearguard's turn, after the enemies have struck."""
    tally = Tally(record)
    tally.regain_reactions(1)
    return tally.move("fight", "Momentum")


def end_fight(record: Record) -> Move:
    tally = Tally(record)
    tally.set(OPENING_REACTIONS, 0)
    for slug in BLEEDING, EVASIVE:
        tally.set_condition(slug, 0)
    return tally.move("fight", "The fight ends")


def refill_reactions(tally: Tally) -> None:
    before = tally.reactions
    tally.set(REACTIONS_SPENT, 0)
    tally.set(OPENING_REACTIONS, 0)
    if tally.reactions != before:
        tally.say(f"Reactions {before} → {tally.reactions}.")
