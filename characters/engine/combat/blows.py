"""This module works out the damage that a deed deals, as a blow that has yet to land."""

from characters.engine.combat.building import CombatBuilder
from characters.engine.combat.checks import Attempt
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.costs import use_up
from characters.engine.combat.deeds import Deed
from characters.engine.combat.modifiers import ignoring, scaled_damage
from characters.engine.dice import Result
from characters.engine.numbers import Number, Part, total
from characters.engine.play.moves import Blow
from rules.actions import THROW_STEP, Damage, Outcomes, Strike
from rules.book import RANGED_STYLES
from rules.effects import Note


def weapon_blow(
    fight: CombatBuilder,
    deed: Deed,
    strike: Strike,
    tried: Attempt,
    target: Combatant | None,
    result: Result,
    then: Outcomes,
) -> Blow:
    assert deed.weapon
    attack, builder = deed.weapon, fight.builder(deed.who.id)
    critical, damage = result.outcome == "critical", 0
    if attack.damage and attack.critical_damage:
        parts = list(attack.damage.parts)
        if strike.times > 1:
            parts.append(Part(deed.power.name, attack.damage.value * (strike.times - 1)))
        if strike.both_weapons and (other := deed.other_weapon) and other.damage:
            parts.append(Part(other.weapon.name, other.damage.value))
        if strike.adds_dos:
            parts += attack.critical_damage.parts[1:] if critical else [Part("DoS", result.dos)]
        damage = _dealt(fight, deed, tried, parts, result, strike.percent)
        if critical and not target:
            builder.say("If any of it gets through, the foe takes an injury.")
    feature = deed.who.profile.features.get(attack.weapon_key)
    return Blow(
        attacker=deed.who.id,
        target=target.id if target else "",
        damage=damage,
        kind=feature.damage_kind if feature else "physical",
        critical=critical,
        ranged=attack.style.slug in RANGED_STYLES,
        direct=bool(feature and feature.damage_kind == "psychic"),
        skips_defense=strike.skips_defense,
        armor_ignored=sum(note.amount for note in ignoring(tried.chosen, "armor")),
        shield_ignored=sum(note.amount for note in ignoring(tried.chosen, "shield")),
        covered=deed.cover_of(target) != "none",
        weapon=attack.weapon_key,
        feature=deed.power.feature.key,
        then=then,
        secret=_is_secret(deed),
    )


def plain_blow(
    fight: CombatBuilder,
    deed: Deed,
    damage: Damage,
    tried: Attempt | None,
    target: Combatant | None,
    result: Result | None,
    then: Outcomes = (),
) -> Blow:
    """Return a blow with no weapon. Without an attempt, no modifier bears on it."""
    parts = [Part(deed.power.feature.name, damage.amount)]
    if (meters := deed.command.meters) is not None and meters < damage.meters:
        share = damage.amount * (meters - meters % THROW_STEP) // damage.meters
        parts = [Part(f"for {meters} m", share)]
    if damage.die:
        parts.append(Part(f"on 1d{damage.die}", fight.dice.throw(damage.die)))
    if damage.adds_fist:
        fists = (a.damage for a in deed.who.profile.attacks if a.weapon.innate and a.damage)
        parts.append(Part("unarmed", max((fist.value for fist in fists), default=0)))
    if damage.adds_dos and result:
        parts.append(Part("DoS", result.dos))
    return Blow(
        attacker=deed.who.id,
        target=target.id if target else "",
        damage=_dealt(fight, deed, tried, parts, result) if tried else total(parts),
        kind=damage.kind,
        ranged=False,
        direct=damage.direct or damage.kind == "psychic",
        feature=deed.power.feature.key,
        then=then,
        secret=_is_secret(deed),
    )


def _dealt(
    fight: CombatBuilder,
    deed: Deed,
    tried: Attempt,
    parts: list[Part],
    result: Result | None,
    percent: int = 100,
) -> int:
    """Add up the damage, and then double or halve it."""
    builder = fight.builder(deed.who.id)
    for modifier in tried.chosen:
        if extra := sum(_bonus(note, result) for note in modifier.on_damage):
            parts.append(Part(modifier.source, extra))
        # Several targets share one use of it.
        if not modifier.on_roll and tried is deed.attempts[0]:
            use_up(builder, modifier)
    for modifier in tried.chosen:
        if scaled := scaled_damage(modifier.notes, total(parts)) - total(parts):
            parts.append(Part(modifier.source, scaled))
    if scaled := total(parts) * percent // 100 - total(parts):
        parts.append(Part(deed.power.name, scaled))
    damage = Number("Damage", tuple(parts))
    if (told := f"Damage {damage} = {damage.sum}, before Defense.") not in builder.lines:
        builder.say(told)
    return max(damage.value, 0)


def _bonus(note: Note, result: Result | None) -> int:
    is_critical = result is not None and result.outcome == "critical"
    if note.ignores or not (is_critical or "damage" in note.targets):
        return 0
    return note.amount + (result.dos if result and note.dos_twice else 0)


def _is_secret(deed: Deed) -> bool:
    return not deed.who.is_character and (deed.who.secret or deed.command.secret)
