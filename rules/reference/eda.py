"""This module makes Eda's reference of a Rulebook, the guides and the rulings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from django.http import Http404

from rules.book import Attribute, Creature, Heritage, Rule, Rulebook
from rules.homebrew import HIDEABLE, key_of, replaced_by
from rules.reference import prose
from rules.reference.chapters import CHAPTERS, RulesInForce
from rules.reference.finding import Index, Term
from rules.reference.links import path_of, plain
from rules.reference.volume import GameReference


@dataclass(frozen=True, kw_only=True)
class Reference(GameReference):
    """This is Eda's reference, as everyone, one party or one character has it."""

    reading: RulesInForce
    # The keys of the book's rules that the party's GM has hidden.
    hidden: frozenset[str] = frozenset()
    # The id of the party, if the reader is one of its GMs.
    run_party: str = ""
    # What to raise for an entry that these rules do not have.
    absence: Callable[[], Exception] = Http404

    def hides(self, rule: Rule) -> bool:
        return type(rule) in HIDEABLE.values() and key_of(rule) in self.hidden


def reference_of(
    reading: RulesInForce,
    root: str,
    *,
    hidden: frozenset[str] = frozenset(),
    run_party: str = "",
    holder: str = "",
    holder_at: str = "",
    absence: Callable[[], Exception] = Http404,
) -> Reference:
    tabs = {f"{slug}/": chapter.title for slug, chapter in CHAPTERS.items()}
    return Reference(
        title="The rules of Eda",
        root=root,
        tabs=tabs | {"rulings/": "Rulings"},
        index=_index(reading.book),
        reading=reading,
        hidden=hidden,
        run_party=run_party,
        holder=holder,
        holder_at=holder_at,
        absence=absence,
    )


@lru_cache(maxsize=16)
def _index(book: Rulebook) -> Index:
    return Index([*_rules(book), *_writing()])


def _rules(book: Rulebook) -> Iterator[Term]:
    for chapter in CHAPTERS.values():
        for rule in chapter.rules(book).values():
            term = partial(
                Term, path=path_of(rule), is_homebrew=rule.is_homebrew, retired=rule.retired
            )
            aliases = (*rule.aliases, *([rule.abbreviation] if isinstance(rule, Attribute) else []))
            if original := replaced_by(rule, book):
                aliases += (original.name, *original.aliases)
            yield term(rule.name, chapter.kind(rule), text=rule.text, aliases=aliases)
            if isinstance(rule, Creature):
                for ability in rule.abilities:
                    kind = f"Ability of {rule.name}"
                    yield term(ability.name, kind, text=ability.text, is_remark=True)
            if isinstance(rule, Heritage):
                yield term(rule.trait.name, f"{rule.name} trait", text=rule.trait.text)
                for memento in (memento for memento in rule.mementos if not memento.item):
                    kind = f"{rule.name} memento"
                    yield term(memento.name, kind, aliases=memento.aliases, is_remark=True)


def _writing() -> Iterator[Term]:
    for slug, guide in prose.guides().items():
        yield Term(guide.title, "Guide", f"{slug}/", guide.lead)
        for topic in guide.topics:
            text = " ".join(map(plain, topic.paragraphs))
            yield Term(topic.name, guide.title, f"{slug}/{topic.slug}/", text, topic.aliases)
    for slug, chapter in CHAPTERS.items():
        yield Term(chapter.title, "Table", f"{slug}/", chapter.lead, (chapter.singular,))
    yield Term("Weapons", "Table", "items/?kind=weapon", "Damage, styles and prices.")
    yield Term("Armor", "Table", "items/?kind=armor", "Defense and prices.", ("Armour",))
    yield Term("Our rulings", "Guide", "rulings/", "How we read the book.", ("Errata", "FAQ"))
    for ruling in prose.rulings().values():
        yield Term(ruling.name, "Ruling", ruling.path, ruling.ours, is_remark=True)
