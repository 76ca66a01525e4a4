"""This module holds a party's own rules, and makes a Rulebook of them and the book.

A rule's slug is its identity. Homebrew with the slug of a book entry is a *replacement*: it
stands wherever that slug is named, so nothing that names the entry has to know of it.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Self

from annotated_types import MaxLen

from rules.book import (
    Creature,
    Heritage,
    Item,
    Lineage,
    Ritual,
    Rule,
    Rulebook,
    Skill,
    Spell,
    Style,
    Talent,
)
from rules.checking import references
from rules.values import Strict

# The pack of the rules that a character brings along, which no GM of its party has given.
CARRIED = "carried"
MOST_OF_A_KIND = 500

HOMEBREW_KINDS: Mapping[str, type[Rule]] = {
    "lineage": Lineage,
    "heritage": Heritage,
    "skill": Skill,
    "talent": Talent,
    "item": Item,
    "spell": Spell,
    "ritual": Ritual,
    "creature": Creature,
}
HIDEABLE: Mapping[str, type[Rule]] = {**HOMEBREW_KINDS, "style": Style}
_KIND_OF = {rule: kind for kind, rule in HIDEABLE.items()}


def kind_of(rule: Rule) -> str:
    return _KIND_OF[type(rule)]


def key_of(rule: Rule) -> str:
    """Return the key that identifies a rule, such as "talent:iron-will"."""
    return f"{kind_of(rule)}:{rule.slug}"


def name_key(rule: Rule) -> tuple[str, str]:
    """Two rules with the same name key would look like one to a player."""
    return kind_of(rule), rule.name.casefold()


def is_same(one: Rule, other: Rule) -> bool:
    """Say whether two rules differ in nothing but their pack."""
    return replace(one, pack=other.pack) == other


def is_same_in_play(one: Rule, other: Rule) -> bool:
    """Say so without regard to a talent's purposes, which the first release's copies lack."""
    if isinstance(one, Talent) and isinstance(other, Talent):
        one = replace(one, purposes=other.purposes)
    return is_same(one, other)


def book_rules(book: Rulebook) -> Iterator[Rule]:
    """Yield every rule of the kinds that homebrew has."""
    return (rule for kind in HOMEBREW_KINDS for rule in rules_of(book, kind).values())


def rules_of(book: Rulebook, kind: str) -> Mapping[str, Rule]:
    rules: Mapping[str, Rule] = getattr(book, f"{kind}s")
    return rules


def find_rule(book: Rulebook, key: str) -> Rule | None:
    kind, _, slug = key.partition(":")
    return rules_of(book, kind).get(slug) if kind in HIDEABLE else None


@dataclass(frozen=True, kw_only=True)
class Homebrew(Strict):
    """Homebrew is a set of rules that are not the book's, by kind."""

    lineages: Annotated[tuple[Lineage, ...], MaxLen(MOST_OF_A_KIND)] = ()
    heritages: Annotated[tuple[Heritage, ...], MaxLen(MOST_OF_A_KIND)] = ()
    skills: Annotated[tuple[Skill, ...], MaxLen(MOST_OF_A_KIND)] = ()
    talents: Annotated[tuple[Talent, ...], MaxLen(MOST_OF_A_KIND)] = ()
    items: Annotated[tuple[Item, ...], MaxLen(MOST_OF_A_KIND)] = ()
    spells: Annotated[tuple[Spell, ...], MaxLen(MOST_OF_A_KIND)] = ()
    rituals: Annotated[tuple[Ritual, ...], MaxLen(MOST_OF_A_KIND)] = ()
    creatures: Annotated[tuple[Creature, ...], MaxLen(MOST_OF_A_KIND)] = ()

    @classmethod
    def of(cls, rules: Iterable[Rule]) -> Self:
        """Of two rules with one key, the later takes the earlier's place."""
        unique = {key_of(rule): rule for rule in rules}.values()
        kinds: dict[str, Any] = {
            f"{kind}s": tuple(rule for rule in unique if kind_of(rule) == kind)
            for kind in HOMEBREW_KINDS
        }
        return cls(**kinds)

    @property
    def rules(self) -> list[Rule]:
        return [rule for kind in HOMEBREW_KINDS for rule in getattr(self, f"{kind}s")]

    def in_pack(self, pack: str) -> Self:
        return self.of(replace(rule, pack=pack) for rule in self.rules)


@dataclass(frozen=True, kw_only=True)
class Pack:
    """A pack is a party's homebrew, with the keys of the book entries that it hides."""

    homebrew: Homebrew = field(default_factory=Homebrew)
    hidden: frozenset[str] = frozenset()

    @cached_property
    def by_key(self) -> dict[str, Rule]:
        return {key_of(rule): rule for rule in self.homebrew.rules}

    @property
    def public(self) -> Self:
        """Return the pack without what it says of creatures, which is the GM's secret."""
        hidden = frozenset(key for key in self.hidden if not key.startswith("creature:"))
        if not self.homebrew.creatures and hidden == self.hidden:
            return self
        return replace(self, homebrew=replace(self.homebrew, creatures=()), hidden=hidden)

    def with_rules(self, *rules: Rule) -> Self:
        return replace(self, homebrew=Homebrew.of([*self.homebrew.rules, *rules]))

    def hiding(self, hide: Set[str], show: Set[str] = frozenset()) -> Self:
        return replace(self, hidden=frozenset((self.hidden | hide) - show))

    def compared(self, other: Self) -> tuple[list[Rule], list[Rule]]:
        """The other pack's rules that this one lacks, and those that it has in another version."""
        own = {key_of(rule): rule for rule in self.homebrew.in_pack(CARRIED).rules}
        theirs = other.homebrew.in_pack(CARRIED).rules
        new = [rule for rule in theirs if key_of(rule) not in own]
        return new, [rule for rule in theirs if own.get(key_of(rule), rule) != rule]

    def joined(self, other: Self, *, replacing: bool) -> Self:
        new, differing = self.compared(other)
        return self.with_rules(*new, *(differing if replacing else ())).hiding(other.hidden)


def with_pack(book: Rulebook, pack: Pack, *, secrets: bool = False) -> Rulebook:
    """Return the book with a pack's rules in it. Its creatures come only with `secrets`.

    A hidden entry is a retired one: on offer to nobody, and still working for its owners. A
    retired replacement gives way to the book's entry.
    """
    pack = pack if secrets else pack.public
    if pack == Pack():
        return book
    kinds: dict[str, Any] = {f"{kind}s": dict(rules_of(book, kind)) for kind in HIDEABLE}
    replaced = {}
    for key, rule in pack.by_key.items():
        if original := find_rule(book, key):
            # A character keeps the book's version of an entry by carrying a copy of it.
            if rule.retired or (rule.pack == CARRIED and is_same_in_play(rule, original)):
                continue
            replaced[key] = original
        kinds[f"{kind_of(rule)}s"][rule.slug] = rule
    for kind, _, slug in (key.partition(":") for key in pack.hidden):
        if slug in (rules := kinds.get(f"{kind}s", {})):
            rules[slug] = replace(rules[slug], retired=True)
    for heritage in kinds["heritages"].values():
        if heritage.borrows:
            kinds["talents"] |= _relisted(heritage, kinds["talents"], book)
    return replace(book, replaced=replaced, **kinds)


def _relisted(
    heritage: Heritage, talents: Mapping[str, Talent], book: Rulebook
) -> dict[str, Talent]:
    """Return the talents that join or leave a heritage's list, beside the book's list for it."""
    printed = {talent.slug for talent in book.lists.get(heritage.slug, ())}
    changed = {}
    for slug in printed.symmetric_difference(heritage.borrows) & talents.keys():
        talent = talents[slug]
        if slug not in printed:
            tags = tuple(dict.fromkeys((*talent.tags, heritage.slug)))
            changed[slug] = replace(talent, tags=tags)
        elif tags := tuple(tag for tag in talent.tags if tag != heritage.slug):
            changed[slug] = replace(talent, tags=tags)
        else:
            # A talent on no list is offered to nobody.
            changed[slug] = replace(talent, retired=True)
    return changed


def copy_of(rule: Rule, book: Rulebook) -> Rule:
    """A start for a rule of one's own. A heritage's copy has the original's book talents."""
    copy = replace(rule, aliases=(), retired=False)
    if isinstance(copy, Heritage):
        listed = (t for t in book.lists[rule.slug] if is_in_the_book(t, book))
        return replace(copy, borrows=tuple(talent.slug for talent in listed))
    if isinstance(copy, Creature):
        # What the simulation found holds for the original alone.
        return replace(copy, fair_count=0)
    return replace(copy, innate=False) if isinstance(copy, Item) else copy


def is_in_the_book(rule: Rule, book: Rulebook) -> bool:
    """Say whether this is a book entry, or the replacement of one."""
    return not rule.is_homebrew or bool(replaced_by(rule, book))


def replaced_by(rule: Rule, book: Rulebook) -> Rule | None:
    """Return the book entry that this rule replaces, if it is a replacement."""
    return book.replaced.get(key_of(rule)) if rule.is_homebrew else None


def as_replacement(rule: Rule, original: Rule) -> Rule:
    """Give a rule the book entry's slug, and what else of it no form asks about."""
    if isinstance(rule, Item) and isinstance(original, Item):
        rule = replace(rule, innate=original.innate)
    if isinstance(rule, Heritage) and isinstance(original, Heritage):
        # A character may have chosen its memento by one of these spellings.
        aliases = {memento.name: memento.aliases for memento in original.mementos}
        mementos = (replace(m, aliases=m.aliases or aliases.get(m.name, ())) for m in rule.mementos)
        rule = replace(rule, mementos=tuple(mementos))
    return replace(rule, slug=original.slug)


def homebrew_in(book: Rulebook) -> Iterator[Rule]:
    return (rule for rule in book_rules(book) if rule.is_homebrew)


def homebrew_behind(book: Rulebook, slugs: Container[str]) -> list[Rule]:
    """Return the homebrew with these slugs, and all that it refers to."""
    homebrew = list(homebrew_in(book))
    found = [rule for rule in homebrew if rule.slug in slugs]
    seen = {rule.slug for rule in found}
    # The list grows as it is walked.
    for rule in found:
        named = {slug.rpartition(":")[2] for slug, _, _ in references(rule, book)} - seen
        seen |= named
        found.extend(other for other in homebrew if other.slug in named)
    return [rule for rule in homebrew if rule.slug in seen]


BREWED = HOMEBREW_KINDS
