"""This module says how a combatant stands now, with all that auras and others' powers change."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.combat.modifiers import OptionalModifier, chosen_of, modifiers
from characters.engine.combat.situations import Situation
from characters.engine.numbers import Number, Part, within
from characters.engine.state import AP_SPENT, DONE, TIMERS, counter
from rules.effects import Scale


@dataclass(frozen=True)
class ActiveEffect:
    """An active effect is a condition, a mark or something lasting that is on a combatant."""

    # The counter that holds it, which an `AdjustByHand` of -1 ends.
    counter: str
    name: str
    # The id of whoever laid it there, if that is someone else.
    owner: str = ""
    # The rounds or turns that it has left, if they are counted. At 1 it is about to expire.
    left: int | None = None


def guards_of(situation: Situation) -> list[OptionalModifier]:
    """Return all that can bear on the Defense of whoever is hit, or on the damage."""
    remarks = situation.who.profile.defense.total.remarks
    return modifiers(situation, on_damage=remarks, damage_targets=("defense",))


def defense_with(who: Combatant, guards: Iterable[OptionalModifier], *less: Part) -> Number:
    own = who.profile.defense
    parts = own.total.parts[:-1] if own.floor else own.total.parts
    added = (Part(g.source, sum(note.amount for note in g.on_damage)) for g in guards)
    extra = [part for part in (*added, *less) if part.amount]
    return Number("Defense", tuple(within([*parts, *extra], who.stats.least_defense)))


def defense_of(combat: Combat, who: Combatant) -> Number:
    """Return the Defense that holds against any hit at all."""
    return defense_with(who, chosen_of(guards_of(Situation(combat, who, "defense")), ()))


def speed_of(combat: Combat, who: Combatant) -> int:
    lent = modifiers(Situation(combat, who), targets=("speed",))
    speed = max(who.profile.vitals.speed.value + sum(m.bonus for m in chosen_of(lent, ())), 0)
    for borne in combat.borne_by(who):
        for effect in borne.feature.lasting:
            if isinstance(effect, Scale) and effect.what == "speed":
                speed = speed * effect.percent // 100
    return speed


def has_acted(who: Combatant) -> bool:
    return who.state[AP_SPENT] > 0 or is_done(who)


def is_done(who: Combatant) -> bool:
    return bool(who.state[DONE]) or not who.ap


def effects_on(combat: Combat, who: Combatant) -> list[ActiveEffect]:
    return [
        ActiveEffect(name, label, owner, _left(who, name))
        for name, label, owner in _effects(combat, who)
    ]


def _effects(combat: Combat, who: Combatant) -> Iterator[tuple[str, str, str]]:
    for ailment in who.profile.influences.ailments:
        yield counter(ailment.kind, ailment.rule.slug), ailment.name, ""
    sources = who.profile.influences.sources
    for subject in ("lasting", "readied"):
        for key in who.state.about(subject):
            feature = who.profile.features.get(key)
            if name := feature.name if feature else sources.get(key):
                yield counter(subject, key), name, ""
    for borne in combat.borne_by(who):
        yield borne.counter, borne.feature.name, borne.owner.id


def _left(who: Combatant, name: str) -> int | None:
    return max(who.count(counter(timer, name)) for timer in TIMERS) or None
