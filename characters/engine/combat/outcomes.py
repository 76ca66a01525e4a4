"""This module applies the outcomes that deal no blow, each to one combatant."""

from dataclasses import replace
from itertools import chain, count

from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.play.afflicting import heal, lay_curse, lift_curse
from characters.engine.play.moves import Throw
from characters.engine.play.tally import MoveBuilder
from characters.engine.state import (
    AP_OWED,
    AP_SPENT,
    DEAD,
    POINTS,
    STABLE,
    SUMMONED_FOR,
    Timer,
    borne,
    counter,
)
from characters.engine.words import counted
from rules import actions
from rules.book import Creature, CreatureAttack, Injury
from rules.effects import Suffer
from rules.names import slug_of


def apply(fight: CombatBuilder, outcome: actions.ActionOutcome, by: str, key: str, to: str) -> None:
    """Apply an outcome of the feature `key` of `by`, whose line also tells what it did."""
    builder = fight.builder(to)
    said = len(builder.lines)
    _apply(fight, builder, outcome, by, key)
    if by != to and by in fight.combat.combatants:
        name = fight[to].public_name
        fight.builder(by).lines += [f"{name}: {line}" for line in builder.lines[said:]]


def summon(fight: CombatBuilder, outcome: actions.Summon, by: Combatant) -> None:
    combatants, slug = fight.combat.combatants, slug_of(outcome.name)
    attack = CreatureAttack(name="Attack", score=outcome.strength, damage=outcome.damage)
    creature = Creature(
        slug=slug,
        name=outcome.name,
        hp=outcome.hp,
        defense=outcome.defense,
        attributes={"str": outcome.strength},
        attacks=(attack,),
    )
    new = _free_id(fight.combat, fight.called or slug)
    negative = by.stats.least_defense is None
    made = Combatant.of_creature(fight.combat.book, creature, new, negative_defense=negative)
    state = made.state.after({SUMMONED_FOR: outcome.days})
    master = by.id if by.is_character else by.master
    combatants[new] = replace(made, side=by.side, state=state, master=master)
    fight.combat.places.pop(new, None)
    fight.builder(by.id).say(f"{outcome.name} joins {by.public_name}{outcome.stay}.")


def _timer_of(starter: Combatant | None) -> Timer:
    """What the party starts is counted in enemies' turns, and what they start in its bearer's."""
    return "rounds" if starter and starter.side == "party" else "turns"


def _free_id(combat: Combat, first: str) -> str:
    """A fight file lists what is summoned in it as absent, under the id that it will get."""
    numbered = chain([first], (f"{first}-{n}" for n in count(2)))
    ids = map(str, count(int(first))) if first.isdecimal() else numbered
    return next(n for n in ids if n not in combat.combatants or combat.place_of(n) == "absent")


def _apply(
    fight: CombatBuilder, builder: MoveBuilder, outcome: actions.ActionOutcome, by: str, key: str
) -> None:
    owner = fight.combat.combatants.get(by)
    feature = owner.profile.features.get(key) if owner else None
    match outcome:
        case actions.Give():
            _give(fight, builder, outcome)
        case actions.Revive() if builder.now.is_down:
            _revive(builder, outcome.hp)
        case actions.Stabilize() if builder.now.status == "dying":
            builder.set(STABLE, 1)
            builder.say("Stable.")
        case actions.Kill():
            builder.change_hp(-builder.hp)
            builder.set(DEAD, 1)
            builder.say("Dead.")
        case actions.Afflict():
            _afflict(builder, outcome, _timer_of(owner))
        case actions.Relieve():
            _relieve(builder, outcome)
        case actions.Activate() if feature:
            name = counter("lasting", key) if builder.now.id == by else borne(key, by)
            builder.set(name, outcome.rolls)
            builder.time(name, _timer_of(owner), outcome.rounds)
            builder.last_for_days(name, outcome.days)
            builder.say(f"{feature.name} is in effect{_span(outcome.rounds)}.")
        case actions.Mark() if feature:
            _mark(fight, builder, borne(key, by), feature.name)
        case actions.WearOff() if feature and feature.counter:
            rounds = fight.dice.throw(outcome.die)
            builder.throws.append(Throw(f"1d{outcome.die}", rounds, rounds, fight.dice.was_typed))
            builder.time(feature.counter, "turns", rounds)
            builder.say(f"{feature.name} lasts{_span(rounds)}.")


def _span(rounds: int) -> str:
    return f" for {counted(rounds, 'round')}" if rounds else ""


def _give(fight: CombatBuilder, builder: MoveBuilder, gift: actions.Give) -> None:
    who, amount = builder.now, gift.amount
    match gift.what:
        case "hp" if amount > 0 and (who.is_dead or (who.is_down and fight.combat.round)):
            builder.change_hp(amount * fight.anyway)
        case "hp":
            builder.change_hp(amount)
        case "temporary-hp":
            builder.change_temporary_hp(amount, stacks=amount < 0)
        case "ip":
            builder.change_ip(amount)
        case "reactions":
            builder.change_reactions(amount)
        case "ap" if amount < 0:
            builder.add(AP_OWED, -amount)
            builder.say(f"{-amount} AP less next turn.")
        case "ap":
            builder.put(AP_SPENT, who.state[AP_SPENT] - amount)
            builder.say(f"{amount} AP more.")
        case "points":
            builder.add(POINTS, amount)
            builder.say(f"{counted(builder.count(POINTS), 'point')} to spend.")


def _revive(builder: MoveBuilder, hp: int) -> None:
    for ailment in builder.now.profile.influences.ailments:
        if isinstance(ailment.rule, Injury) and Suffer(what="death") in ailment.effects:
            heal(builder, ailment.rule)
    builder.set(DEAD, 0)
    builder.change_hp(hp)


def _afflict(builder: MoveBuilder, outcome: actions.Afflict, timer: Timer) -> None:
    """A condition that was to stay is never cut short by one that has a length."""
    if outcome.curse:
        lay_curse(builder, outcome.condition)
        return
    slug, name = outcome.condition, counter("condition", outcome.condition)
    level = builder.level_of(slug)
    stays = level and not builder.is_timed(name)
    builder.set_condition(slug, level + 1, _span(outcome.rounds).strip())
    builder.time(name, timer, 0 if stays else outcome.rounds)


def _relieve(builder: MoveBuilder, outcome: actions.Relieve) -> None:
    if outcome.curse and builder.count(counter("curse", outcome.condition)):
        lift_curse(builder, outcome.condition)
    else:
        builder.set_condition(outcome.condition, builder.level_of(outcome.condition) - 1)


def _mark(fight: CombatBuilder, builder: MoveBuilder, mark: str, name: str) -> None:
    for other in list(fight.combat.combatants.values()):
        if other.state[mark] and other.id != builder.now.id:
            fight.builder(other.id).end(mark)
    builder.set(mark, 1)
    builder.say(f"Marked by {name}.")
