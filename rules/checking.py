"""Check that every rule of a Rulebook points only at what is in it."""

from collections.abc import Container, Iterable, Iterator

from rules import effects
from rules.book import (
    Condition,
    Disease,
    Heritage,
    Injury,
    Item,
    Lineage,
    Rule,
    Rulebook,
    Skill,
    Style,
    Talent,
)
from rules.names import slug_of

# A slug, the slugs among which it must be, and what to call those.
Reference = tuple[str, Container[str], str]


def mistakes(rule: Rule, book: Rulebook) -> Iterator[str]:
    if not rule.slug or slug_of(rule.slug) != rule.slug:
        yield f'"{rule.slug}" is not a slug'
    if isinstance(rule, Lineage) and set(rule.attributes) != set(book.attributes):
        yield f"a lineage gives each of {', '.join(book.attributes)}"
    if isinstance(rule, Style) and rule.slug in book.skills:
        yield "a skill has the same slug"
    references = [*_references(rule, book)]
    for effect in effects_of(rule):
        references += _effect_references(effect, book)
    for slug, known, kind in references:
        if slug not in known:
            yield f'there is no {kind} "{slug}"'


def effects_of(rule: Rule) -> Iterable[effects.Effect]:
    """All that a rule can do, at any time."""
    match rule:
        case Heritage():
            return rule.trait.effects
        case Talent() | Item():
            return rule.effects + rule.lasting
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
        case Talent():
            yield from ((tag, book.tags, "talent list") for tag in rule.tags)
            yield from ((needed.score, book.scores, "score") for needed in rule.prerequisites)
            if rule.idle_beside:
                yield rule.idle_beside, book.talents, "talent"
        case Item():
            yield from ((style, book.styles, "style") for style in rule.styles)
            if rule.requirement:
                yield rule.requirement.attribute, book.attributes, "attribute"


def _effect_references(effect: effects.Effect, book: Rulebook) -> Iterator[Reference]:
    if isinstance(effect, effects.Add | effects.Note | effects.Sway | effects.Worsen):
        yield from ((target, book.targets, "target") for target in effect.targets)
    match effect:
        case effects.Add():
            yield from ((slug, book.items, "item") for slug in effect.weapons if slug != "chosen")
        case effects.UseAttribute():
            yield effect.attribute, book.attributes, "attribute"
        case effects.GiveAttack():
            yield effect.style, book.styles, "style"
        case effects.Worsen() | effects.Inflict():
            yield effect.condition, book.conditions, "condition"
