"""These functions give a rule's path in the reference, and build phrases with links in them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import quote

from rules.book import GENERAL, Rule, Rulebook
from rules.loading import KINDS

_PLURALS = {kind.rule: kind.plural for kind in KINDS}


@dataclass(frozen=True)
class Link:
    """A link names a page of the reference."""

    name: str
    # Below the root of the reference.
    path: str
    is_homebrew: bool = False

    def __str__(self) -> str:
        return self.name


Phrase = tuple[str | Link, ...]


def path_of(rule: Rule) -> str:
    return f"{_PLURALS[type(rule)]}/{quote(rule.slug, safe='')}/"


def link(rule: Rule, name: str = "") -> Link:
    return Link(name or rule.name, path_of(rule), rule.is_homebrew)


def named(rules: Mapping[str, Rule], slug: str) -> str | Link:
    return link(rules[slug]) if slug in rules else slug


def attribute_link(book: Rulebook, slug: str) -> Link:
    return link(book.attributes[slug], slug.upper())


def list_link(book: Rulebook, tag: str) -> str | Link:
    if tag == GENERAL:
        return Link(book.tags[tag], f"talents/?list={GENERAL}")
    return named(book.heritages if tag in book.heritages else book.styles, tag)


def target_link(book: Rulebook, target: str) -> str | Link:
    kind, _, slug = target.partition(":")
    name = book.targets.get(target, target)
    rules: Mapping[str, Rule] = book.trainable if kind == "skill" else book.attributes
    return link(rules[slug], name) if slug in rules else name.replace("All ", "all ")


def series(parts: Iterable[str | Link], last: str = " and ") -> Phrase:
    phrase = [piece for part in parts for piece in (", ", part)][1:]
    if len(phrase) > 1:
        phrase[-2] = last
    return tuple(phrase)


def plain(phrase: Phrase) -> str:
    return "".join(map(str, phrase))
