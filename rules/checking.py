"""These functions check that a rule refers only to what is in its Rulebook."""

from collections.abc import Collection, Iterable, Iterator

from rules import actions, effects
from rules.actions import Damage
from rules.book import (
    GENERAL,
    Condition,
    Creature,
    Disease,
    Effects,
    Heritage,
    Injury,
    Item,
    Lineage,
    Rule,
    Rulebook,
    Skill,
    Spell,
    Talent,
)
from rules.names import nearest, slug_of

# A slug, the slugs among which it must be, and what to call those.
Reference = tuple[str, Collection[str], str]


def mistakes(rule: Rule, book: Rulebook) -> Iterator[str]:
    if not rule.slug or slug_of(rule.slug) != rule.slug or not rule.slug.isascii():
        yield f'"{rule.slug}" is not a slug of plain letters, digits and hyphens'
    if isinstance(rule, Lineage) and set(rule.attributes) != set(book.attributes):
        yield f"a lineage gives each of {', '.join(book.attributes)}"
    if isinstance(rule, Skill) and rule.slug in book.skills and rule.slug in book.styles:
        yield "a skill and a style have the same slug"
    if isinstance(rule, Heritage) and rule.slug in (GENERAL, *book.styles):
        yield "another talent list has the same slug"
    for slug, known, kind in references(rule, book):
        if slug not in known:
            guess = nearest(slug, known)
            yield f'there is no {kind} "{slug}"' + (f' (the nearest is "{guess}")' if guess else "")


def slips(rule: Rule) -> Iterator[str]:
    """Word what is allowed, but will not play as its writer is likely to mean it."""
    match rule:
        case Talent() | Item():
            yield from _slips(rule.name, rule.effects, rule.lasting)
        case Spell():
            yield from _slips(rule.name, (rule.casting,), rule.lasting)
        case Heritage():
            yield from _slips(rule.trait.name, rule.trait.effects, ())
        case Creature():
            for attack in rule.attacks:
                yield from _slips(attack.name, attack.effects, ())
            for ability in rule.abilities:
                yield from _slips(ability.name, ability.effects, ability.lasting)
            names = [each.name for each in rule.attacks] + [each.name for each in rule.abilities]
            if len(set(map(slug_of, names))) < len(names):
                yield "Give each attack and ability a name of its own, or only one of them counts."


def _slips(name: str, own: Effects, lasting: Effects) -> Iterator[str]:
    activities = [effect for effect in own if isinstance(effect, actions.Activity)]
    for each in activities:
        # Direct damage to oneself is how a rule takes its toll.
        deals = (o.to == "targets" for o in each.then if isinstance(o, Damage) and not o.direct)
        if each.at == "self" and (each.strike or any(deals)):
            yield f"{name} would harm whoever uses it. See “Aimed at”."
        if not lasting and any(isinstance(outcome, actions.Activate) for outcome in each.then):
            yield f"{name} starts its effects while in use, but has none."
    if len({slug_of(each.name) for each in activities}) < len(activities):
        yield f"{name} has several actions or moments. Name each of them, under “Limits”."


def references(rule: Rule, book: Rulebook) -> Iterator[Reference]:
    yield from _references(rule, book)
    for effect in effects_of(rule):
        yield from _effect_references(effect, book)


def effects_of(rule: Rule) -> Iterable[effects.Effect]:
    """List all of a rule's effects, whenever they apply."""
    match rule:
        case Heritage():
            return rule.trait.effects
        case Talent() | Item() | Spell():
            return rule.effects + rule.lasting
        case Creature():
            own = (ability.effects + ability.lasting for ability in rule.abilities)
            return sum((*own, *(attack.effects for attack in rule.attacks)), ())
        case Condition():
            return sum(rule.levels, rule.effects)
        case Injury() | Disease():
            return rule.effects
    return ()


def _references(rule: Rule, book: Rulebook) -> Iterator[Reference]:
    match rule:
        case Skill():
            yield rule.attribute, book.attributes, "attribute"
        case Heritage():
            yield from ((skill, book.skills, "skill") for skill in rule.skills)
            yield from ((kept.item, book.items, "item") for kept in rule.mementos if kept.item)
            yield from ((talent, book.talents, "talent") for talent in rule.borrows)
        case Talent():
            yield from ((tag, book.tags, "talent list") for tag in rule.tags)
            yield from ((needed.score, book.scores, "score") for needed in rule.prerequisites)
            if rule.idle_beside:
                yield rule.idle_beside, book.talents, "talent"
        case Spell() if rule.caster_gains:
            yield rule.caster_gains, book.conditions, "condition"
        case Creature():
            yield from ((slug, book.attributes, "attribute") for slug in rule.attributes)
        case Item():
            yield from ((style, book.styles, "style") for style in rule.styles)
            if rule.requirement:
                yield rule.requirement.attribute, book.attributes, "attribute"


def _effect_references(effect: effects.Effect, book: Rulebook) -> Iterator[Reference]:
    yield from ((target, book.targets, "target") for target in getattr(effect, "targets", ()))
    if isinstance(effect, effects.Note | effects.GiveAttack | actions.Activity):
        yield from ((fact, book.facts, "fact") for fact in effect.when)
    match effect:
        case actions.Activity():
            yield from _activity_references(effect, book)
        case effects.QuickDraw():
            yield from ((style, book.styles, "style") for style in effect.styles)
        case effects.Add():
            yield from ((slug, book.items, "item") for slug in effect.weapons if slug != "chosen")
        case effects.Note():
            yield from ((slug, book.attributes, "attribute") for slug in effect.tens_of)
        case effects.UseAttribute():
            yield effect.attribute, book.attributes, "attribute"
        case effects.GiveAttack():
            yield effect.style, book.styles, "style"
        case effects.CuredBy() if effect.leaves:
            yield effect.leaves, book.injuries, "injury"
        case effects.Worsen() | effects.Inflict() | effects.Cure():
            yield effect.condition, book.conditions, "condition"


def _activity_references(activity: actions.Activity, book: Rulebook) -> Iterator[Reference]:
    if activity.roll:
        yield activity.roll, book.rolls, "roll"
    yield from ((slug, book.attributes, "attribute") for slug in activity.resisted_by)
    for outcome in activity.then + activity.otherwise:
        if isinstance(outcome, actions.Afflict | actions.Relieve):
            yield outcome.condition, book.conditions, "condition"
