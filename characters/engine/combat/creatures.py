"""This module turns a character into a creature, so that any character can be an enemy."""

from collections.abc import Iterator
from dataclasses import replace

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.features import Feature
from characters.engine.record import Record
from characters.engine.state import State
from rules.book import RANGED_STYLES, Creature, CreatureAbility, CreatureAttack, Effects
from rules.effects import Add, GiveAttack, Grant, Note, Underlay, UseAttribute
from rules.facts import FACTS
from rules.names import slug_of

# The sheet has worked these into the numbers that the creature is given.
_ON_THE_SHEET = Add | GiveAttack | Grant | Underlay | UseAttribute


def creature_of(record: Record) -> Creature:
    """Return the character as a stat block: unhurt, with the gear that they have in use."""
    worn = {name: n for name, n in record.state.counters.items() if name.startswith("equipped:")}
    profile = Combatant.of_character(replace(record, state=State(worn))).profile
    vitals, name = profile.vitals, record.persona.name[:80] or "Unnamed"
    attacks: dict[str, CreatureAttack] = {}
    for line in sorted(profile.attacks, key=lambda line: (not line.is_held, -line.target.value)):
        weapon = profile.features.get(line.weapon_key)
        attacks.setdefault(
            line.weapon_key,
            CreatureAttack(
                name=line.weapon.name[:80],
                score=line.target.value,
                damage=line.damage.value if line.damage else 0,
                ranged=line.style.slug in RANGED_STYLES,
                effects=_in_play(weapon) if weapon and line.is_held else (),
            ),
        )
    return Creature(
        slug=slug_of(name),
        name=name,
        hp=max(vitals.max_hp.value, 1),
        defense=max(profile.defense.total.value, 0),
        shield=profile.defense.shield,
        reactions=vitals.reactions.value,
        ip=vitals.max_ip.value,
        attributes={slug: line.score.value for slug, line in profile.attributes.items()},
        attacks=tuple(attacks.values())[:40],
        abilities=tuple(_abilities(list(profile.own_features)))[:400],
    )


def _abilities(features: list[Feature]) -> Iterator[CreatureAbility]:
    for feature in features:
        is_kept = feature.kind not in ("weapon", "ritual") and not feature.is_used_up
        if is_kept and (effects := _in_play(feature)):
            yield CreatureAbility(
                name=feature.name[:80],
                text=feature.text,
                uses=feature.uses,
                effects=effects,
                lasting=feature.lasting,
            )


def _in_play(feature: Feature) -> Effects:
    """A creature names no choice, so the kind of damage that was chosen is written out."""
    chosen = f"damage:{feature.choice}"
    return tuple(
        replace(effect, when=tuple(chosen if f == "damage:chosen" else f for f in effect.when))
        if isinstance(effect, Note) and chosen in FACTS
        else effect
        for effect in feature.effects
        if not isinstance(effect, _ON_THE_SHEET)
    )[:20]
