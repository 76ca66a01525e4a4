"""This module turns the names in a file into slugs. The engine reports any that is unknown."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from characters.engine import entries as history
from characters.engine.choices import NAME_LENGTH, SLUG_LENGTH, Choices
from characters.engine.entries import CustomItem, Entry
from rules.book import Rule, Rulebook
from rules.names import slug_of


class SlugResolver:
    """A slug resolver finds the rule that a file means by a name, an alias or a slug."""

    def __init__(self, book: Rulebook) -> None:
        trainable = _spellings(book.trainable)
        self._spellings = {
            "lineage": _spellings(book.lineages),
            "heritage": _spellings(book.heritages),
            "talent": _spellings(book.talents),
            "skill": trainable,
            "style": trainable,
            "list": _spellings({**book.heritages, **book.styles}),
            "attribute": _spellings(book.attributes),
            "item": _spellings(book.items),
            "spell": _spellings(book.spells),
            "ritual": _spellings(book.rituals),
            "condition": _spellings(book.conditions),
            "injury": _spellings(book.injuries),
            "treated": _spellings(book.injuries),
            "disease": _spellings(book.diseases),
        }

    def slug(self, kind: str, name: str) -> str:
        # A slug can be longer than its name, and still has to be stored.
        slug = slug_of(name)[:SLUG_LENGTH] or name
        return self._spellings.get(kind, {}).get(slug, slug)

    def choices(self, written: Choices) -> Choices:
        return Choices(
            lineage=self.slug("lineage", written.lineage),
            heritage=self.slug("heritage", written.heritage),
            talent=self.slug("talent", written.talent),
            talent_choice=written.talent_choice,
            skills=tuple(self.slug("skill", skill) for skill in written.skills),
            style=self.slug("style", written.style),
            memento=written.memento,
        )

    def entry(self, written: Entry) -> Entry:
        """Entries come in order: from here on, a custom item's id is no book item's alias."""
        changes: dict[str, Any] = {}
        match written:
            case history.Acquire(custom=CustomItem() as custom):
                self._spellings["item"].pop(slug_of(written.item), None)
                changes["custom"] = self._custom_item(custom)
            case history.Rechoose():
                changes["choices"] = self.choices(written.choices)
            case history.Adjust():
                changes["target"] = self.qualified(written.target)
        for kind in ("talent", "skill", "attribute", "item"):
            if name := getattr(written, kind, ""):
                changes[kind] = self.slug(kind, name)
        if isinstance(written, history.Acquire) and written.made_from:
            changes["made_from"] = self.slug("item", written.made_from)
        return replace(written, **changes)

    def qualified(self, name: str) -> str:
        """Resolve a name that may begin with its kind, as "Skill: Stealth" does."""
        kind, colon, rest = name.partition(":")
        kind = self.slug("", kind)
        slugs = ":".join(self.slug(kind, part) for part in rest.split(":", 3))
        return f"{kind}:{slugs}"[:NAME_LENGTH] if colon else kind

    def _custom_item(self, written: CustomItem) -> CustomItem:
        styles = tuple(self.slug("style", style) for style in written.styles)
        return replace(written, like=self.slug("item", written.like), styles=styles)


def _spellings(rules: Mapping[str, Rule]) -> dict[str, str]:
    # Homebrew comes last, and must not take a name from the book.
    last_first = reversed(list(rules.values()))
    names = {slug_of(name): r.slug for r in last_first for name in (*r.aliases, r.name)}
    return names | {slug: slug for slug in rules}


# These names were released, and programs may use them.
Names = SlugResolver
