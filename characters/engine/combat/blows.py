"""This module works out the damage that a declaration deals, as a blow that has yet to land."""

from characters.engine.combat.checks import Attempt
from characters.engine.combat.combat_builder import CombatBuilder
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.costs import use_up
from characters.engine.combat.declarations import Declaration
from characters.engine.combat.modifiers import ignoring, scaled_damage
from characters.engine.dice import Result
from characters.engine.numbers import Number, Part, total
from characters.engine.play.moves import Blow
from rules.actions import THROW_STEP, ActionOutcomes, Damage, Strike
from rules.book import RANGED_STYLES
from rules.effects import Note


def weapon_blow(
    fight: CombatBuilder,
    declaration: Declaration,
    strike: Strike,
    tried: Attempt,
    target: Combatant | None,
    result: Result,
    then: ActionOutcomes,
) -> Blow:
    assert declaration.weapon
    attack, builder = declaration.weapon, fight.builder(declaration.who.id)
    critical, damage = result.outcome == "critical", 0
    if attack.damage and attack.critical_damage:
        parts = list(attack.damage.parts)
        if strike.times > 1:
            parts.append(Part(declaration.power.name, attack.damage.value * (strike.times - 1)))
        if strike.both_weapons and (other := declaration.other_weapon) and other.damage:
            parts.append(Part(other.weapon.name, other.damage.value))
        if strike.adds_dos:
            parts += attack.critical_damage.parts[1:] if critical else [Part("DoS", result.dos)]
        damage = _dealt(fight, declaration, tried, parts, result, strike.percent)
        if critical and not target:
            builder.say("If any of it gets through, the foe takes an injury.")
    feature = declaration.who.profile.features.get(attack.weapon_key)
    return Blow(
        attacker=declaration.who.id,
        target=target.id if target else "",
        damage=damage,
        kind=feature.damage_kind if feature else "physical",
        critical=critical,
        ranged=attack.style.slug in RANGED_STYLES,
        direct=bool(feature and feature.damage_kind == "psychic"),
        skips_defense=strike.skips_defense,
        armor_ignored=sum(note.amount for note in ignoring(tried.chosen, "armor")),
        shield_ignored=sum(note.amount for note in ignoring(tried.chosen, "shield")),
        covered=declaration.cover_of(target) != "none",
        weapon=attack.weapon_key,
        feature=declaration.power.feature.key,
        then=then,
        secret=_is_secret(declaration),
    )


def plain_blow(
    fight: CombatBuilder,
    declaration: Declaration,
    damage: Damage,
    tried: Attempt | None,
    target: Combatant | None,
    result: Result | None,
    then: ActionOutcomes = (),
) -> Blow:
    """Return a blow with no weapon. Without an attempt, no modifier bears on it."""
    parts = [Part(declaration.power.feature.name, damage.amount)]
    if (meters := declaration.command.meters) is not None and meters < damage.meters:
        share = damage.amount * (meters - meters % THROW_STEP) // damage.meters
        parts = [Part(f"for {meters} m", share)]
    if damage.die:
        parts.append(Part(f"on 1d{damage.die}", fight.dice.throw(damage.die)))
    if damage.adds_fist:
        fists = (a.damage for a in declaration.who.profile.attacks if a.weapon.innate and a.damage)
        parts.append(Part("unarmed", max((fist.value for fist in fists), default=0)))
    if damage.adds_dos and result:
        parts.append(Part("DoS", result.dos))
    return Blow(
        attacker=declaration.who.id,
        target=target.id if target else "",
        damage=_dealt(fight, declaration, tried, parts, result) if tried else total(parts),
        kind=damage.kind,
        ranged=False,
        direct=damage.direct or damage.kind == "psychic",
        feature=declaration.power.feature.key,
        then=then,
        secret=_is_secret(declaration),
    )


def _dealt(
    fight: CombatBuilder,
    declaration: Declaration,
    tried: Attempt,
    parts: list[Part],
    result: Result | None,
    percent: int = 100,
) -> int:
    """Add up the damage, and then double or halve it."""
    builder = fight.builder(declaration.who.id)
    for modifier in tried.chosen:
        if extra := sum(_bonus(note, result) for note in modifier.on_damage):
            parts.append(Part(modifier.source, extra))
        # Several targets share one use of it.
        if not modifier.on_roll and tried is declaration.attempts[0]:
            use_up(builder, modifier)
    for modifier in tried.chosen:
        if scaled := scaled_damage(modifier.notes, total(parts)) - total(parts):
            parts.append(Part(modifier.source, scaled))
    if scaled := total(parts) * percent // 100 - total(parts):
        parts.append(Part(declaration.power.name, scaled))
    damage = Number("Damage", tuple(parts))
    if (told := f"Damage {damage} = {damage.sum}, before Defense.") not in builder.lines:
        builder.say(told)
    return max(damage.value, 0)


def _bonus(note: Note, result: Result | None) -> int:
    is_critical = result is not None and result.outcome == "critical"
    if note.ignores or not (is_critical or "damage" in note.targets):
        return 0
    return note.amount + (result.dos if result and note.dos_twice else 0)


def _is_secret(declaration: Declaration) -> bool:
    return not declaration.who.is_character and (
        declaration.who.secret or declaration.command.secret
    )
