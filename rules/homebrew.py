"""Rules of a GM's own, and the Rulebook that they make with the book."""

from collections.abc import Container, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from annotated_types import MaxLen

from rules.book import (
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
from rules.effects import Strict

# The pack of the rules that a character brings along, which no GM of its party has given.
CARRIED = "carried"
MOST_OF_A_KIND = 500

BREWED: Mapping[str, type[Rule]] = {
    "lineage": Lineage,
    "heritage": Heritage,
    "skill": Skill,
    "talent": Talent,
    "item": Item,
    "spell": Spell,
}
HIDEABLE: Mapping[str, type[Rule]] = {**BREWED, "style": Style, "ritual": Ritual}
_KIND_OF = {rule: kind for kind, rule in HIDEABLE.items()}


def kind_of(rule: Rule) -> str:
    return _KIND_OF[type(rule)]


def key_of(rule: Rule) -> str:
    """What tells a rule from every other: "talent:iron-will"."""
    return f"{kind_of(rule)}:{rule.slug}"


def rules_of(book: Rulebook, kind: str) -> Mapping[str, Rule]:
    rules: Mapping[str, Rule] = getattr(book, f"{kind}s")
    return rules


def find_rule(book: Rulebook, key: str) -> Rule | None:
    kind, _, slug = key.partition(":")
    return rules_of(book, kind).get(slug) if kind in HIDEABLE else None


@dataclass(frozen=True, kw_only=True)
class Homebrew(Strict):
    """Rules that are not the book's."""

    lineages: Annotated[tuple[Lineage, ...], MaxLen(MOST_OF_A_KIND)] = ()
    heritages: Annotated[tuple[Heritage, ...], MaxLen(MOST_OF_A_KIND)] = ()
    skills: Annotated[tuple[Skill, ...], MaxLen(MOST_OF_A_KIND)] = ()
    talents: Annotated[tuple[Talent, ...], MaxLen(MOST_OF_A_KIND)] = ()
    items: Annotated[tuple[Item, ...], MaxLen(MOST_OF_A_KIND)] = ()
    spells: Annotated[tuple[Spell, ...], MaxLen(MOST_OF_A_KIND)] = ()

    @classmethod
    def of(cls, rules: Iterable[Rule]) -> Self:
        """Of two rules with one key, the later takes the earlier's place."""
        unique = {key_of(rule): rule for rule in rules}.values()
        kinds: dict[str, Any] = {
            f"{kind}s": tuple(rule for rule in unique if kind_of(rule) == kind) for kind in BREWED
        }
        return cls(**kinds)

    @property
    def rules(self) -> list[Rule]:
        return [rule for kind in BREWED for rule in getattr(self, f"{kind}s")]

    def in_pack(self, pack: str) -> Self:
        return self.of(replace(rule, pack=pack) for rule in self.rules)


@dataclass(frozen=True, kw_only=True)
class Pack:
    """What a party adds to the book, and the keys of the book's rules that it hides."""

    homebrew: Homebrew = field(default_factory=Homebrew)
    hidden: frozenset[str] = frozenset()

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


def with_pack(book: Rulebook, pack: Pack) -> Rulebook:
    """A hidden rule is a retired one: on offer to nobody, and still working for its owners."""
    if pack == Pack():
        return book
    kinds: dict[str, Any] = {}
    for kind in HIDEABLE:
        rules = kinds[f"{kind}s"] = {
            slug: replace(rule, retired=True) if key_of(rule) in pack.hidden else rule
            for slug, rule in rules_of(book, kind).items()
        }
        for rule in getattr(pack.homebrew, f"{kind}s", ()):
            rules.setdefault(rule.slug, rule)
    talents = kinds["talents"]
    for heritage in pack.homebrew.heritages:
        for talent in (talents[slug] for slug in heritage.borrows if slug in talents):
            tags = tuple(dict.fromkeys((*talent.tags, heritage.slug)))
            talents[talent.slug] = replace(talent, tags=tags)
    return replace(book, **kinds)


def copy_of(rule: Rule, book: Rulebook) -> Rule:
    """A start for a rule of one's own. A heritage's copy has the original's book talents."""
    copy = replace(rule, aliases=(), retired=False)
    if isinstance(copy, Heritage):
        listed = (t for t in book.talents.values() if rule.slug in t.tags and not t.is_homebrew)
        return replace(copy, borrows=tuple(talent.slug for talent in listed))
    return replace(copy, innate=False) if isinstance(copy, Item) else copy


def homebrew_in(book: Rulebook) -> Iterator[Rule]:
    return (rule for kind in BREWED for rule in rules_of(book, kind).values() if rule.is_homebrew)


def homebrew_behind(book: Rulebook, slugs: Container[str]) -> list[Rule]:
    """The homebrew with these slugs, and all that it refers to."""
    homebrew = list(homebrew_in(book))
    found = [rule for rule in homebrew if rule.slug in slugs]
    seen = {rule.slug for rule in found}
    # The list grows as it is walked.
    for rule in found:
        named = {slug.rpartition(":")[2] for slug, _, _ in references(rule, book)} - seen
        seen |= named
        found.extend(other for other in homebrew if other.slug in named)
    return [rule for rule in homebrew if rule.slug in seen]
