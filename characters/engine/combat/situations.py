"""This module judges the facts that an effect asks about: true, false, or None for unknown."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, get_args

from characters.engine.ailments import EXHAUSTION, HIDDEN, UNCONSCIOUS
from characters.engine.attacks import Attack
from characters.engine.combat.combatants import Combatant
from characters.engine.combat.combats import Combat
from characters.engine.play.moves import Blow
from characters.engine.state import (
    COVER,
    ENGAGED,
    MISSED,
    MOUNTED,
    borne,
    chosen_attribute,
    counter,
)
from rules.book import RANGED_STYLES
from rules.facts import CHOSEN_ATTRIBUTE, PHYSICAL, DamageKind

# A "check" is any that the table calls for, whose purpose the engine does not know.
Doing = Literal[
    "check", "initiative", "attack", "spell", "ritual", "action", "defense", "resisting"
]
Truth = bool | None


class Situation(NamedTuple):
    """A situation is the moment at which a combatant rolls, acts or is hit."""

    combat: Combat
    who: Combatant
    doing: Doing = "check"
    target: Combatant | None = None
    weapon: Attack | None = None
    blow: Blow | None = None
    nature: str | None = None
    is_triggered: bool = False
    # How far the action moves whoever takes it, if it does.
    meters: int | None = None
    # What an effect must name to bear on the roll, such as "skill:stealth".
    rolled: tuple[str, ...] = ()


def judge(when: Iterable[str], situation: Situation, owner: Combatant, key: str) -> Truth:
    """Say whether the facts hold, for an effect of this owner's feature."""
    truths = [truth for _, truth in _families(when, situation, owner, key)]
    return False if False in truths else None if None in truths else True


def unmet(when: Iterable[str], situation: Situation, owner: Combatant, key: str) -> str:
    """Word the first thing that is known not to hold, or return ""."""
    for facts, truth in _families(when, situation, owner, key):
        if truth is False:
            return " or ".join(owner.stats.book.facts.get(fact, fact) for fact in facts)
    return ""


def _families(
    when: Iterable[str], situation: Situation, owner: Combatant, key: str
) -> list[tuple[list[str], Truth]]:
    found: dict[tuple[str, str], tuple[list[str], Truth]] = {}
    for fact in when:
        family, colon, value = fact.partition(":")
        if colon:
            truth = _of_family(family, value, situation, owner, key)
        elif fact == CHOSEN_ATTRIBUTE:
            truth = _is_on_chosen_attribute(situation, owner, key)
        elif fact == "marked":
            truth = _of_target(situation, lambda other: bool(other.state[borne(key, owner.id)]))
        else:
            truth = _FACTS[fact](situation)
        facts, earlier = found.get((family, colon), ([], False))
        either = True if truth or earlier else None if None in (truth, earlier) else False
        found[family, colon] = [*facts, fact], either
    return list(found.values())


def _of_family(family: str, value: str, situation: Situation, owner: Combatant, key: str) -> Truth:
    match family:
        case "self":
            return value in situation.who.profile.conditions
        case "target":
            return _of_target(situation, lambda other: value in other.profile.conditions)
        case "style" if situation.weapon:
            return situation.weapon.style.slug == value or not situation.who.is_character
        case "resisting" if situation.doing == "resisting":
            return situation.nature == value if situation.nature else None
        case "resisting":
            return _unless_any_check(situation, False)
        case "damage" if blow := situation.blow:
            feature = owner.profile.features.get(key)
            chosen = feature.choice if feature and value == "chosen" else value
            if blow.kind:
                return _is_of_kind(blow.kind, chosen)
            # A hit of no stated kind is physical, but the table may yet say that it was another.
            return (chosen == "physical" and not blow.direct) or None
    return None


def _is_on_chosen_attribute(situation: Situation, owner: Combatant, key: str) -> Truth:
    chosen = {slug for slug in owner.profile.attributes if owner.state[chosen_attribute(key, slug)]}
    if not (chosen and situation.rolled):
        return None
    skills = (skill for skill in owner.stats.book.trainable.values() if skill.attribute in chosen)
    names = {f"check:{slug}" for slug in chosen} | {f"skill:{skill.slug}" for skill in skills}
    return not names.isdisjoint(situation.rolled)


def _is_of_kind(kind: str, wanted: str) -> Truth:
    """Physical damage of no stated sort may be blunt, and a player may name any kind at all."""
    if wanted not in get_args(DamageKind) or (kind == "physical" != wanted and wanted in PHYSICAL):
        return None
    return kind in PHYSICAL if wanted == "physical" else kind == wanted


def _of_target(situation: Situation, test: Callable[[Combatant], Truth]) -> Truth:
    return test(situation.target) if situation.target else None


def _unless_any_check(situation: Situation, truth: bool) -> Truth:
    return None if situation.doing == "check" else truth


def _is_ranged(situation: Situation) -> Truth:
    if situation.weapon:
        return situation.weapon.style.slug in RANGED_STYLES
    return situation.blow.ranged if situation.blow else None


def _is_melee(situation: Situation) -> Truth:
    if situation.doing in ("spell", "ritual", "action"):
        return False
    return None if (ranged := _is_ranged(situation)) is None else not ranged


def _is_in_rearguard(situation: Situation) -> Truth:
    combat, who = situation.combat, situation.who.id
    turn = combat.turn_of(who) if combat.is_fighting(who) else None
    return turn == "rearguard" if turn else None


def _has_ally_down(situation: Situation) -> Truth:
    allies = situation.combat.allies_of(situation.who)
    if any(ally.is_down or UNCONSCIOUS in ally.profile.conditions for ally in allies):
        return True
    return False if allies or situation.target else None


def _is_in_cover(situation: Situation) -> Truth:
    return bool(situation.who.state[COVER] or (situation.blow and situation.blow.covered)) or None


def _is_unaware(situation: Situation) -> Truth:
    senseless = situation.target and UNCONSCIOUS in situation.target.profile.conditions
    return bool(senseless or HIDDEN in situation.who.profile.conditions) or None


_FACTS: dict[str, Callable[[Situation], Truth]] = {
    "fight": lambda s: s.combat.is_fighting(s.who.id),
    "peace": lambda s: not s.combat.is_fighting(s.who.id),
    "hurt": lambda s: s.who.hp < s.who.max_hp,
    "below-half": lambda s: 2 * s.who.hp < s.who.max_hp,
    "below-10-hp": lambda s: s.who.hp < 10,
    "down": lambda s: s.who.is_down,
    "alive": lambda s: not s.who.is_dead,
    "exhaustion-3": lambda s: s.who.count(counter("condition", EXHAUSTION)) >= 3,
    "rearguard": _is_in_rearguard,
    "unengaged": lambda s: s.combat.is_fighting(s.who.id) and not s.who.state[ENGAGED],
    "ally-down": _has_ally_down,
    # A table need not tell the engine of a mount or of cover, so their lack is never known.
    "mounted": lambda s: bool(s.who.state[MOUNTED]) or None,
    "cover": _is_in_cover,
    "acting": lambda s: s.doing not in ("initiative", "defense", "resisting"),
    "resisting": lambda s: _unless_any_check(s, s.doing == "resisting"),
    "attack": lambda s: s.doing == "attack",
    "melee": _is_melee,
    "ranged": _is_ranged,
    "moved-3-m": lambda s: None if s.meters is None else s.meters >= 3,
    "spell": lambda s: s.doing == "spell",
    "ritual": lambda s: s.doing == "ritual",
    "triggered": lambda s: s.is_triggered,
    "aid": lambda s: _unless_any_check(s, s.nature == "aid"),
    "trap": lambda s: _unless_any_check(s, s.nature == "trap"),
    "creature": lambda s: _of_target(s, lambda _: True),
    "target-hurt": lambda s: _of_target(s, lambda other: other.hp < other.max_hp),
    "target-missed": lambda s: _of_target(s, lambda other: bool(other.state[MISSED])),
    "target-unaware": _is_unaware,
}
