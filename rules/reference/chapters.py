"""Each kind of rule has a chapter, whose columns are also the facts on a rule's own page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.book import FAMILIES, RANKS, Creature, Injury, Item, Rule, Rulebook, Talent
from rules.reference.links import Link, attribute_link, link, list_link, named
from rules.switches import Switches

_SEVERITIES = ("Minor", "Moderate", "Severe", "Lethal", "Fatal")


@dataclass(frozen=True)
class RulesInForce:
    """These are the rules in force at one table: a Rulebook and its house rules."""

    book: Rulebook
    switches: Switches


@dataclass(frozen=True)
class SortedCell:
    """This cell shows words and sorts by a number. With no words, the number is copper."""

    number: int
    words: str = ""

    def __str__(self) -> str:
        return self.words


Value = str | Link | SortedCell


@dataclass(frozen=True)
class Column:
    """A column reads one fact from each rule of a chapter."""

    label: str
    read: Callable[[Any, RulesInForce], list[Value]]
    filters: bool = False
    in_table: bool = True

    @property
    def key(self) -> str:
        return self.label.lower().replace(" ", "-")


@dataclass(frozen=True)
class Chapter:
    """A chapter is the part of the reference that lists one kind of rule."""

    # Both its path and the Rulebook's field.
    slug: str
    title: str
    singular: str
    lead: str
    columns: tuple[Column, ...] = ()

    def rules(self, book: Rulebook) -> Mapping[str, Rule]:
        rules: Mapping[str, Rule] = getattr(book, self.slug)
        return rules

    def kind(self, rule: Rule) -> str:
        if isinstance(rule, Talent):
            return f"Tier {rule.tier} talent"
        if isinstance(rule, Creature):
            return FAMILIES.get(rule.family, self.singular)
        return rule.kind.capitalize() if isinstance(rule, Item) else self.singular


def _words(label: str, field: str, *, filters: bool = False, in_table: bool = True) -> Column:
    def read(rule: Rule, _: RulesInForce) -> list[Value]:
        words = getattr(rule, field)
        return [words[0].upper() + words[1:]] if words else []

    return Column(label, read, filters, in_table)


def _number(label: str, field: str, form: str = "{}", **options: bool) -> Column:
    def read(rule: Rule, _: RulesInForce) -> list[Value]:
        number = getattr(rule, field)
        return [SortedCell(number, form.format(number))] if number else []

    return Column(label, read, **options)


def _score(attribute: str) -> Column:
    return Column(
        attribute.upper(), lambda r, _: [SortedCell(n := r.attributes.get(attribute, 0), str(n))]
    )


def _requirement(item: Item, at: RulesInForce) -> list[Value]:
    if not item.requirement:
        return []
    label = item.requirement.label(inclusive=at.switches.requirements_inclusive)
    return [SortedCell(item.requirement.above, label)]


def _rolls(injury: Injury, _: RulesInForce) -> list[Value]:
    return [SortedCell(injury.first_roll, injury.roll_range)]


def _severity(injury: Injury, _: RulesInForce) -> list[Value]:
    severity = injury.severity.capitalize()
    return [SortedCell(_SEVERITIES.index(severity), severity)]


def _rank(creature: Creature, _: RulesInForce) -> list[Value]:
    return [SortedCell(-RANKS[creature.rank], creature.rank)] if creature.rank else []


_ATTRIBUTE = Column("Attribute", lambda r, at: [attribute_link(at.book, r.attribute)], filters=True)
_USES = Column("Uses", lambda r, _: [r.uses.label] if r.uses else [], in_table=False)
_CASTING = (_number("IP", "ip"), _number("DoS needed", "dos"))

_HERITAGE = (
    Column("Trait", lambda r, _: [r.trait.name]),
    Column("Skills", lambda r, at: [named(at.book.skills, s) for s in r.skills], filters=True),
    _number("Purse", "silver", "{} sp"),
)
_TALENT = (
    _number("Tier", "tier", filters=True),
    _number("Price", "xp", "{} XP", in_table=False),
    _words("Action", "cost", filters=True),
    Column("List", lambda r, at: [list_link(at.book, tag) for tag in r.tags], filters=True),
    _USES,
)
_ITEM = (
    _words("Kind", "kind", filters=True),
    _words("Group", "group", in_table=False),
    Column("Price", lambda r, _: [] if r.price is None else [SortedCell(r.price)]),
    _number("Damage", "damage"),
    _number("Defense", "defense"),
    _words("Weight", "weight", in_table=False),
    Column("Style", lambda r, at: [link(at.book.styles[s]) for s in r.styles], filters=True),
    _number("Range", "range", "{} m", in_table=False),
    Column("Hands", lambda r, _: ["Both"] if r.two_hands else [], in_table=False),
    Column("Needs", _requirement),
    _USES,
)
_CREATURE = (
    Column("Kind", lambda r, _: [FAMILIES[r.family]] if r.family else [], filters=True),
    Column("Rank", _rank, filters=True),
    _number("Fair fight", "fair_count"),
    _number("HP", "hp"),
    Column("Defense", lambda r, _: [SortedCell(r.defense, str(r.defense))]),
    _number("Reactions", "reactions", in_table=False),
    _number("IP", "ip", in_table=False),
)

_CHAPTERS = (
    Chapter("attributes", "Attributes", "Attribute", "The six scores that all others rest on."),
    Chapter(
        "lineages",
        "Lineages",
        "Lineage",
        "The attributes that you were born with.",
        (_words("Nature", "epithet"), *map(_score, ("str", "agi", "log", "ins", "cha", "con"))),
    ),
    Chapter(
        "heritages",
        "Heritages",
        "Heritage",
        "Where you come from: a trait, two skills, a purse and a list of talents.",
        _HERITAGE,
    ),
    Chapter(
        "skills",
        "Skills",
        "Skill",
        "Rolled on the whole attribute if trained, and on half of it if not.",
        (_ATTRIBUTE,),
    ),
    Chapter(
        "styles",
        "Combat styles",
        "Combat style",
        "Skills for fighting, each with its weapons and talents.",
        (_ATTRIBUTE,),
    ),
    Chapter("talents", "Talents", "Talent", "What XP buys, in four tiers.", _TALENT),
    Chapter("items", "Items", "Item", "Arms, armor, gear, goods, relics and curios.", _ITEM),
    Chapter(
        "spells",
        "Spells",
        "Spell",
        "Magic quick enough for a fight, paid for in IP.",
        (*_CASTING, _number("Damage", "damage", "{} + DoS")),
    ),
    Chapter(
        "rituals",
        "Rituals",
        "Ritual",
        "Slow magic. Each one's page names its materials, and some are gruesome.",
        (*_CASTING, _words("Time", "time"), _words("Materials", "materials", in_table=False)),
    ),
    Chapter(
        "conditions",
        "Conditions",
        "Condition",
        "Conditions and status effects, and what each does while it lasts.",
        (_words("Kind", "kind", filters=True),),
    ),
    Chapter(
        "injuries",
        "Injuries",
        "Injury",
        "What a critical hit leaves behind, by d100.",
        (Column("Roll", _rolls), Column("Severity", _severity, filters=True)),
    ),
    Chapter(
        "diseases",
        "Diseases",
        "Disease",
        "How each is caught, and how it is cured.",
        (
            _words("Caught", "transmission"),
            _words("Incubation", "incubation"),
            _words("Cure", "cure", in_table=False),
        ),
    ),
    Chapter(
        "creatures",
        "Bestiary",
        "Creature",
        "Beasts, people, the dead and things of the dark, from a nuisance to a terror. "
        "“Fair fight” is how many of each are a match for four new characters.",
        _CREATURE,
    ),
)
CHAPTERS = {chapter.slug: chapter for chapter in _CHAPTERS}


Reading = RulesInForce


Figure = SortedCell
