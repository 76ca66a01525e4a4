"""A repertoire is all that a combatant would think of doing in a fight, read from their effects."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from characters.engine.attacks import Attack
from characters.engine.combat.basics import ATTACK
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.costs import FREE, Cost, cost_of_notes
from characters.engine.combat.features import Feature, Power
from characters.engine.combat.profiles import Profile
from characters.engine.dice import Check, chance
from characters.engine.simulation.estimates import check_on, mean_damage
from rules.actions import ActionEffect, Strike, TriggerEffect
from rules.effects import Note

_ON_AN_ATTACK = {"attack", "damage"}


@dataclass(frozen=True, eq=False)
class Swing:
    """A swing is a weapon with the numbers that a power and its notes give it."""

    attack: Attack
    # For a turn's first attack, and for a later one.
    checks: tuple[Check, Check]
    damage: int
    per_dos: int
    percent: int
    skips_defense: bool

    def worth(self, target: Combatant, *, is_later: bool) -> float:
        """Return its mean damage, without what goes beyond felling the target."""
        check, left = self.checks[is_later], target.hp + target.temporary_hp
        defense = 0 if self.skips_defense else target.profile.defense.total.value
        mean = mean_damage(check, self.damage, self.per_dos, self.percent, defense)
        return min(mean, left * chance(check).success / 100)


@dataclass(frozen=True, eq=False)
class Technique:
    """A technique is a power with its weapon, and any feature that is paid for to improve it."""

    power: Power
    cost: Cost
    # The probability that its roll succeeds.
    chance: float = 1.0
    swing: Swing | None = None
    boost: Feature | None = None


@dataclass(frozen=True, eq=False)
class Repertoire:
    """A repertoire holds techniques by when they can be used."""

    actions: list[Technique]
    when_down: list[Technique]
    # By the key of the trigger.
    offers: dict[str, list[Technique]]
    intercepts: list[Power]
    # The features that can be paid for to soften a hit.
    guards: list[Feature]


@lru_cache(maxsize=2048)
def repertoire_of(profile: Profile) -> Repertoire:
    boosts = [feature for feature in profile.own_features if _is_paid_for(feature)]
    guards = [f for f in boosts if any("defense" in note.targets for note in f.choices)]
    found = Repertoire([], [], {}, [], guards)
    for power in (ATTACK, *filter(_is_considered, profile.powers.values())):
        action = power.activity
        if action.intercept:
            found.intercepts.append(power)
        elif isinstance(action, TriggerEffect):
            found.offers[power.key] = list(_techniques(profile, power, []))
        else:
            among = found.when_down if "down" in action.when else found.actions
            among += _techniques(profile, power, boosts)
    return found


def _is_paid_for(feature: Feature) -> bool:
    """A choice with no price and no limit rests on something that only the table can judge."""
    is_limited = feature.uses and not feature.powers
    return bool(feature.choices) and bool(is_limited or cost_of_notes(feature.choices) != FREE)


def _is_considered(power: Power) -> bool:
    action, feature = power.activity, power.feature
    if power.is_automatic or feature.kind == "basic" or "peace" in action.when:
        return False
    # These wait for a moment, or work on a kind of foe, that only the table can judge.
    is_timed = isinstance(action, ActionEffect) and action.reactions > 0
    is_sure = not (action.roll or action.resisted_by or action.strike)
    is_bane = feature.kind == "item" and action.at == "enemy" and is_sure and not feature.is_used_up
    return bool(action.then) and not (is_timed or is_bane)


def _techniques(profile: Profile, power: Power, boosts: list[Feature]) -> Iterator[Technique]:
    action = power.activity
    cost = Cost(action.ap, action.ip, action.hp, action.reactions, action.points)
    if not action.strike:
        yield Technique(power, cost, _chance_of(profile, power))
        return
    included = power.feature.choices if action.ap else ()
    styles = [fact.removeprefix("style:") for fact in action.when if fact.startswith("style:")]
    for attack in profile.attacks:
        # A creature, which has no styles, can use any attack for any talent.
        if styles and profile.trainable and attack.style.slug not in styles:
            continue
        yield _striking(power, cost, attack, action.strike, included)
        for boost in boosts:
            notes = tuple(note for note in boost.choices if _ON_AN_ATTACK & {*note.targets})
            if notes and boost is not power.feature:
                price = cost + cost_of_notes(notes)
                technique = _striking(power, price, attack, action.strike, included + notes)
                yield replace(technique, boost=boost)


def _chance_of(profile: Profile, power: Power) -> float:
    action = power.activity
    if not action.roll:
        return 1.0
    rollable = profile.rollables.get(action.roll.replace("check:", "attribute:"))
    if action.roll == "casting":
        return chance(check_on(profile.vitals.casting, needs=action.dos)).success / 100
    return chance(check_on(rollable.number, needs=action.dos)).success / 100 if rollable else 0.5


def _striking(
    power: Power, cost: Cost, attack: Attack, strike: Strike, notes: tuple[Note, ...]
) -> Technique:
    first = check_on(attack.target, *(note.edge for note in notes))
    own = attack.damage.value * (strike.times + strike.both_weapons) if attack.damage else 0
    percent = strike.percent if attack.damage else 0
    for note in notes:
        percent = percent * note.percent // 100
    swing = Swing(
        attack,
        (first, replace(first, target=attack.second_target)),
        own + sum(note.amount for note in notes if "damage" in note.targets),
        strike.adds_dos + any(note.dos_twice for note in notes),
        percent,
        strike.skips_defense,
    )
    return Technique(power, cost, chance(first).success / 100, swing)
