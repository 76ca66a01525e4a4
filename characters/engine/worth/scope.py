"""This module says which effects a duel can weigh, and why it cannot weigh the others."""

from collections.abc import Iterator

from characters.engine.combat.features import lasts_on_its_owner
from characters.engine.sheet import Sheet
from rules import actions, effects
from rules.actions import Activity, TriggerEffect
from rules.book import Item, Talent
from rules.effects import Effect, Note

# An aim is one of these two, or a skill as in "skill:stealth".
DAMAGE, LASTING = "damage", "lasting"

_FOR_ALLIES = "it helps allies"
_SITUATIONAL = "it depends on the situation"
_POSITIONAL = "it is about distance or turn order"
_COSTLY = "it has a price in HP"
_NARRATIVE = "the table decides what it does"

_TARGETS = {
    DAMAGE: {"attack", "damage", "critical-damage", "casting"},
    LASTING: {"defense", "dodge", "parry", "block", "hp", "reactions"},
}
_ANY_ROLL = {"checks", "skills"}
# The facts, and families of facts, that a duel settles as a real fight would.
_SETTLED = {
    *("fight", "hurt", "alive", "acting", "attack", "melee", "ranged", "spell", "creature"),
    *("target-hurt", "marked", "unengaged", "style", "damage"),
}


def why_left_out(effect: Effect) -> str:
    """Say why a duel does not count an effect that may matter in a fight, or return ""."""
    match effect:
        case Note():
            return _why_note_is_left_out(effect)
        case Activity():
            return _why_activity_is_left_out(effect)
        case effects.Sway() | effects.Add() if {"initiative", "speed"} & {*effect.targets}:
            return _POSITIONAL
        case effects.Scale(what="speed" | "range") | effects.QuickDraw():
            return _POSITIONAL
        case effects.Drain():
            return _COSTLY
        case effects.UseAttribute(what="tool-attack") | effects.Scale():
            return _SITUATIONAL
    return ""


def why_unweighed(rule: Talent | Item) -> str:
    """Say why some or all of what a rule does in a fight is not counted, or return ""."""
    if isinstance(rule, Item):
        if rule.consumable:
            return "it is used up" if _is_for_fights(rule) else ""
        own = (e for e in rule.effects if isinstance(e, Note | Activity))
        return next(filter(None, map(why_left_out, own)), "") if _is_for_fights(rule) else ""
    if not _is_for_fights(rule):
        return ""
    reasons = map(why_left_out, (*rule.effects, *rule.lasting))
    return _NARRATIVE if rule.is_narrative else next(filter(None, reasons), "")


def bears_on(rule: Talent | Item, aim: str) -> bool:
    """Say whether a rule has an effect that is counted and may serve the aim."""
    if isinstance(rule, Item) and rule.consumable:
        return False
    return any(serves(effect, aim) for effect in _counted(rule))


def serves(effect: Effect, aim: str) -> bool:
    match effect:
        case Note(is_reminder=True):
            return False
        case Note(whom="enemies" | "attackers"):
            return aim == LASTING and bool({"attack", "damage"} & {*effect.targets})
        case Note() | effects.Add() | effects.Sway():
            on_a_score = any(target.startswith("attribute:") for target in effect.targets)
            return on_a_score or bool({*effect.targets} & (_TARGETS.get(aim, {aim}) | _ANY_ROLL))
        case effects.Grant():
            return effect.ability != "rituals" and aim == (
                DAMAGE if effect.ability == "spells" else LASTING
            )
        case effects.GiveReactions() | effects.Underlay() | effects.UseAttribute(what="parry"):
            return aim == LASTING
        case effects.GiveAttack():
            return aim == DAMAGE
        case Activity():
            return aim == LASTING if effect.intercept else aim == DAMAGE and deals_damage(effect)
    return isinstance(effect, effects.LiftLowestSkills) and aim not in _TARGETS


def deals_damage(activity: Activity) -> bool:
    aimed = (o for o in activity.then if isinstance(o, actions.Damage) and o.to == "targets")
    return bool(activity.strike) or (activity.at != "self" and any(aimed))


def numbers_for(sheet: Sheet, aim: str) -> tuple[object, ...]:
    """Return the numbers through which a score can serve the aim."""
    vitals = sheet.vitals
    if aim == DAMAGE:
        casting = (vitals.casting.value, vitals.max_ip.value) if sheet.spells else ()
        return *(attack.target.value for attack in sheet.attacks), *casting
    if aim == LASTING:
        reactions = (active.target.value for active in sheet.active_defenses if not active.lacking)
        return vitals.max_hp.value, vitals.reactions.value, *reactions
    return (sheet.trainable[aim.removeprefix("skill:")].score.value,)


def _counted(rule: Talent | Item) -> Iterator[Effect]:
    """Lasting effects count only if they are the owner's, and what starts them is counted."""
    yield from (effect for effect in rule.effects if not why_left_out(effect))
    if lasts_on_its_owner(rule) and not any(map(why_left_out, (*rule.effects, *rule.lasting))):
        yield from rule.lasting


def _is_for_fights(rule: Talent | Item) -> bool:
    if isinstance(rule, Talent) and {"attack", "defense", "healing"} & {*rule.purposes}:
        return True
    return any(
        deals_damage(effect)
        if isinstance(effect, Activity)
        else serves(effect, DAMAGE) or serves(effect, LASTING)
        for effect in (*rule.effects, *rule.lasting)
    )


def _is_settled(when: tuple[str, ...]) -> bool:
    return all(fact.partition(":")[0] in _SETTLED for fact in when)


def _why_note_is_left_out(note: Note) -> str:
    if note.is_reminder:
        return ""
    if note.whom in ("allies", "adjacent"):
        return _FOR_ALLIES
    if note.costs_hp:
        return _COSTLY
    is_paid_for = note.costs_ap or note.costs_ip or note.costs_reactions
    applies = (note.automatic or note.next_check or is_paid_for) and _is_settled(note.when)
    if applies and note.ignores not in ("half-cover", "darkness"):
        return ""
    return _SITUATIONAL


def _why_activity_is_left_out(activity: Activity) -> str:
    kinds = {type(outcome) for outcome in activity.then}
    moments = activity.moments if isinstance(activity, TriggerEffect) else ()
    deals = deals_damage(activity)
    is_answer = (
        not activity.automatic if isinstance(activity, TriggerEffect) else deals and not activity.ap
    )
    reasons = {
        _FOR_ALLIES: activity.at == "ally" or moments == ("ally-incoming",),
        "it heals or restores": kinds & {actions.Give, actions.Revive, actions.Relieve},
        _POSITIONAL: actions.Stride in kinds,
        "it brings a companion": actions.Summon in kinds,
        "it takes an opposed check": activity.roll and activity.resisted_by,
        _COSTLY: activity.hp,
        "it answers what happens in the fight": is_answer,
        _SITUATIONAL: not _is_settled(activity.when) or activity.nature == "trap",
        "it hinders an enemy": activity.at == "enemy"
        and not (deals or activity.intercept or actions.Mark in kinds),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")
