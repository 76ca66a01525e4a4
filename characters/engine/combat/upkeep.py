"""These steps are what the start and end of a fight, a round or a turn do to one combatant."""

from characters.engine.ailments import BLEEDING, EVASIVE
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.current_values import effects_on
from characters.engine.combat.landing import Answer
from characters.engine.combat.resolution import fire, settle
from characters.engine.play.moves import Blow
from characters.engine.state import (
    AP_OWED,
    AP_SPENT,
    OF_A_FIGHT,
    OF_A_ROUND,
    OPENING_REACTIONS,
    REACTIONS_SPENT,
    TIMERS,
    Timer,
    counter,
)
from rules.effects import Drain, GiveReactions


def begin_fight(fight: CombatBuilder, who: str) -> None:
    builder = fight.builder(who)
    builder.clear(*OF_A_ROUND, *OF_A_FIGHT)
    builder.refill_reactions()
    for gift in builder.profile.influences.of_kind(GiveReactions):
        if gift.effect.when == "first-round":
            builder.add(OPENING_REACTIONS, gift.effect.amount)
            builder.say(f"{gift.source}: {gift.effect.amount} more in round 1.")
    builder.restore_uses("encounter")


def begin_round(fight: CombatBuilder, who: str) -> None:
    """Begin any round but the first. AP come back now, so that acting out of turn spends them."""
    builder = fight.builder(who)
    builder.clear(*OF_A_ROUND)
    if builder.set(OPENING_REACTIONS, 0):
        builder.say("The extra Reaction of round 1 is gone.")
    for gift in builder.profile.influences.of_kind(GiveReactions):
        if gift.effect.when == "each-round" and builder.count(REACTIONS_SPENT):
            builder.say(f"{gift.source} gives back {gift.effect.amount}.")
            builder.regain_reactions(gift.effect.amount)


def begin_turn(fight: CombatBuilder, who: str) -> None:
    builder, combatant = fight.builder(who), fight[who]
    builder.set_condition(EVASIVE, 0)
    if owed := builder.count(AP_OWED):
        builder.set(AP_OWED, 0)
        builder.add(AP_SPENT, owed)
        builder.say(f"{owed} AP less this turn.")
    drains = [(i.source, i.effect) for i in combatant.profile.influences.of_kind(Drain)]
    for borne in fight.combat.borne_by(combatant):
        drains += [(borne.feature.name, e) for e in borne.feature.lasting if isinstance(e, Drain)]
    for source, drain in drains if not combatant.is_down else ():
        builder.say(f"{source} deals {drain.amount} damage.")
        settle(fight, Blow(target=who, damage=drain.amount, kind=drain.kind, direct=True), Answer())
    fire(fight, who, "turn-start")


def gain_momentum(fight: CombatBuilder, who: str) -> None:
    fight.builder(who).regain_reactions(1)


def count_down(fight: CombatBuilder, who: str, timer: Timer) -> None:
    for name, left in fight[who].state.about(timer).items():
        if left > 1:
            fight.builder(who).add(counter(timer, name), -1)
        else:
            _expire(fight, who, name)


def end_fight(fight: CombatBuilder, who: str) -> None:
    builder, combatant = fight.builder(who), fight[who]
    builder.set(OPENING_REACTIONS, 0)
    for slug in BLEEDING, EVASIVE:
        builder.set_condition(slug, 0)
    features = combatant.profile.features.values()
    passing = [counter("lasting", feature.key) for feature in features if feature.ends_with_fight]
    for name in (*passing, *(name for timer in TIMERS for name in combatant.state.about(timer))):
        _expire(fight, who, name)
    for borne in list(fight.combat.borne_by(fight[who])):
        # A mark on an enemy stays. On one of the party it is a guard, or its owner is leaving.
        is_lifted = not borne.feature.lasting and combatant.side == "party"
        if is_lifted or borne.feature.ends_with_fight:
            _expire(fight, who, borne.counter)
    builder.clear(*OF_A_ROUND, *OF_A_FIGHT, "readied:")


def _expire(fight: CombatBuilder, who: str, name: str) -> None:
    if fight[who].count(name):
        ending = (
            each.name for each in effects_on(fight.combat, fight[who]) if each.counter == name
        )
        fight.builder(who).lines += [f"{label} ends." for label in ending]
    fight.builder(who).end(name)
