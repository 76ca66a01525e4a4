"""These functions tell what a rule does, needs and opens, and which others use it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from rules import actions, effects
from rules.book import (
    GENERAL,
    TIERS,
    Attribute,
    Condition,
    Creature,
    Heritage,
    Item,
    Ritual,
    Rule,
    Rulebook,
    Skill,
    Spell,
    Talent,
)
from rules.checking import effects_of
from rules.effects import Effect
from rules.reference.chapters import CHAPTERS, RulesInForce
from rules.reference.links import Link, Phrase, link, list_link, named, series, target_link
from rules.reference.stat_blocks import tell_creature
from rules.reference.wording import tell, tell_all

_RULE_OF_MORE = Link("Rule of More", "advancement/rule-of-more/")


@dataclass(frozen=True)
class RuleSection:
    """A section is a titled part of a rule's page."""

    title: str
    lines: list[Phrase]


def sections_of(rule: Rule, at: RulesInForce) -> list[RuleSection]:
    found = [RuleSection("In play", list(doings_of(rule, at.book))), *_relations(rule, at)]
    return [RuleSection(s.title, lines) for s in found if (lines := list(filter(None, s.lines)))]


def _relations(rule: Rule, at: RulesInForce) -> list[RuleSection]:
    match rule:
        case Talent():
            needs, opens = list(_needs(rule, at)), list(_opens(rule, at))
            return [RuleSection("What it needs", needs), RuleSection("What it opens", opens)]
        case Heritage():
            return _of_heritage(rule, at.book)
        case Skill():
            return _of_skill(rule, at.book)
        case Attribute():
            return _of_attribute(rule, at.book)
        case Item():
            return _of_item(rule, at.book)
        case Spell():
            return _of_spell(rule, at)
        case Condition():
            return _of_condition(rule, at.book)
        case Creature():
            return _of_creature(rule, at.book)
    return []


def _offered(book: Rulebook, *chapters: str) -> Iterator[Rule]:
    for chapter in chapters or CHAPTERS:
        yield from (rule for rule in CHAPTERS[chapter].rules(book).values() if not rule.retired)


def _links(rules: Iterable[Rule], lead: Phrase = ()) -> Phrase:
    links = series((link(rule) for rule in rules if not rule.retired), ", ")
    return (*lead, *links) if links else ()


def doings_of(rule: Rule, book: Rulebook) -> Iterator[Phrase]:
    """Tell what a rule does in play, a sentence at a time."""
    own = (rule.casting,) if isinstance(rule, Spell) else getattr(rule, "effects", ())
    yield from tell_all(book, own, getattr(rule, "lasting", ()))
    for level, added in enumerate(getattr(rule, "levels", ()), 1):
        yield from ((f"From level {level}: ", *tell(book, effect)) for effect in added)
    if isinstance(rule, Talent) and rule.is_narrative:
        yield ("It is narrative: its cost is counted, and the GM says what comes of it.",)
    if isinstance(rule, Talent) and rule.choice:
        yield (f"You name your choice when you take it: {rule.choice.label}.",)
    if isinstance(rule, Talent) and rule.idle_beside:
        yield ("It adds nothing beside ", named(book.talents, rule.idle_beside), ".")


def _has_path(tag: str, at: RulesInForce) -> bool:
    return tag in at.book.heritages or (tag == GENERAL and at.switches.general_is_tag)


def _needs(talent: Talent, at: RulesInForce) -> Iterator[Phrase]:
    for needed in talent.prerequisites:
        yield (target_link(at.book, needed.score), f" at {needed.at_least} or more.")
    if talent.tier > 1:
        fewer = f": with it, you still hold fewer in tier {talent.tier} than in {talent.tier - 1}."
        yield ("Room under the ", _RULE_OF_MORE, fewer)
    for number, tag in enumerate(talent.tags):
        lead = "Or by the " if number else "By the "
        yield (lead, list_link(at.book, tag), f" list: {_way(talent, tag, at)}.")


def _way(talent: Talent, tag: str, at: RulesInForce) -> str:
    if tag in at.book.styles:
        return "that style, trained"
    ways = ["that heritage"] * (tag in at.book.heritages and not at.switches.other_heritages)
    if talent.tier > 1 and _has_path(tag, at):
        ways.append(f"one of its tier {talent.tier - 1} talents")
    return ", and ".join(ways) or "open to anyone"


def _opens(talent: Talent, at: RulesInForce) -> Iterator[Phrase]:
    above = [other for other in at.book.talents.values() if other.tier == talent.tier + 1]
    for tag in (tag for tag in talent.tags if _has_path(tag, at)):
        lead = (list_link(at.book, tag), f", tier {talent.tier + 1}: ")
        yield _links((other for other in above if tag in other.tags), lead)


def _talent_list(tag: str, book: Rulebook) -> RuleSection:
    listed = [talent for talent in book.talents.values() if tag in talent.tags]
    tiers = [_links((t for t in listed if t.tier == n), (f"Tier {n}: ",)) for n in TIERS]
    return RuleSection("Talents", tiers)


def _of_heritage(heritage: Heritage, book: Rulebook) -> list[RuleSection]:
    trait = heritage.trait
    uses = f" {trait.uses.label}." if trait.uses else ""
    mementos: list[Phrase] = [
        (m.name, ", which counts as ", named(book.items, m.item)) if m.item else (m.name,)
        for m in heritage.mementos
    ]
    return [
        RuleSection(trait.name, [(trait.text, uses), *(tell(book, e) for e in trait.effects)]),
        RuleSection("Mementos", mementos),
        _talent_list(heritage.slug, book),
    ]


def _bearing_on(book: Rulebook, *targets: str) -> list[RuleSection]:
    bearing: list[Phrase] = [
        (link(rule), ": ", *tell(book, effect))
        for rule in _offered(book)
        for effect in effects_of(rule)
        if set(targets) & set(getattr(effect, "targets", ()))
    ]
    talents = book.talents.values()
    asking = (t for t in talents if any(needed.score in targets for needed in t.prerequisites))
    return [RuleSection("What bears on it", bearing), RuleSection("Needed for", [_links(asking)])]


def _of_skill(skill: Skill, book: Rulebook) -> list[RuleSection]:
    heritages = (h for h in book.heritages.values() if skill.slug in h.skills)
    weapons = (item for item in book.items.values() if skill.slug in item.styles)
    return [
        RuleSection("Trained from the start by", [_links(heritages)]),
        RuleSection("Weapons", [_links(weapons)]),
        *([_talent_list(skill.slug, book)] if skill.slug in book.styles else []),
        *_bearing_on(book, f"skill:{skill.slug}"),
    ]


def _of_attribute(attribute: Attribute, book: Rulebook) -> list[RuleSection]:
    slug = attribute.slug
    return [
        RuleSection("Skills", [_links(s for s in book.skills.values() if s.attribute == slug)]),
        RuleSection(
            "Combat styles", [_links(s for s in book.styles.values() if s.attribute == slug)]
        ),
        *_bearing_on(book, f"attribute:{slug}", f"check:{slug}"),
    ]


def _of_item(item: Item, book: Rulebook) -> list[RuleSection]:
    heritages = book.heritages.values()
    giving = (h for h in heritages if any(memento.item == item.slug for memento in h.mementos))
    favoring = (
        rule
        for rule in _offered(book)
        if any(item.slug in getattr(effect, "weapons", ()) for effect in effects_of(rule))
    )
    return [
        RuleSection("A memento of", [_links(giving)]),
        RuleSection("Better with", [_links(favoring)]),
    ]


def _of_spell(spell: Spell, at: RulesInForce) -> list[RuleSection]:
    grant = effects.Grant(ability="rituals" if isinstance(spell, Ritual) else "spells")
    if grant.ability == "spells" and not at.switches.spells_need_spell_craft:
        return [RuleSection("Who can cast it", [("Anyone, at this table.",)])]
    granting = (rule for rule in _offered(at.book) if grant in effects_of(rule))
    return [RuleSection("Who can cast it", [_links(granting, ("Whoever has ",))])]


def _of_creature(creature: Creature, book: Rulebook) -> list[RuleSection]:
    told = tell_creature(book, creature)
    scores = ", ".join(f"{name} {score}" for name, score in told.attributes.items())
    sections = [RuleSection("Attributes", [(scores,)])]
    for title, lines in told.sections.items():
        phrases = ([(f"{line.name}. {line.text}",), *line.doings] for line in lines)
        sections.append(RuleSection(title, list(chain(*phrases))))
    return sections


def _of_condition(condition: Condition, book: Rulebook) -> list[RuleSection]:
    def having(effect: Effect) -> list[Rule]:
        return [rule for rule in _offered(book) if effect in effects_of(rule)]

    def bringing(kind: type[actions.Afflict | actions.Relieve]) -> list[Rule]:
        return [
            rule
            for rule in _offered(book)
            if rule is not condition
            and any(
                isinstance(outcome, kind) and outcome.condition == condition.slug
                for effect in effects_of(rule)
                if isinstance(effect, actions.Activity)
                for outcome in effect.then + effect.otherwise
            )
        ]

    spells = [spell for spell in book.spells.values() if spell.caster_gains == condition.slug]
    causes = [*having(effects.Inflict(condition=condition.slug)), *spells]
    causes += bringing(actions.Afflict)
    cures = having(effects.Cure(condition=condition.slug)) + bringing(actions.Relieve)
    return [RuleSection("Comes with", [_links(causes)]), RuleSection("Ended by", [_links(cures)])]


# These names were released, and programs may use them.
Section = RuleSection
