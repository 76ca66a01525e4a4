"""This module describes an item while it is in a stash, and in no character's history."""

from dataclasses import dataclass
from functools import cached_property

from characters.engine.entries import CustomItem
from characters.engine.fingerprints import fingerprint
from characters.engine.giving import custom_form
from characters.engine.homebrew import going_with
from characters.engine.possessions import custom_item, definition
from characters.engine.record import Record
from characters.engine.state import counter
from characters.engine.words import with_count
from rules.book import Item, Rulebook
from rules.homebrew import Homebrew


@dataclass(frozen=True, kw_only=True)
class Thing:
    """A thing is all that makes one item differ from another. Equal things share a stack."""

    # It is either an item of the rules, by slug, or a custom one.
    item: str = ""
    custom: CustomItem | None = None
    # How many of its uses are spent.
    used: int = 0
    # What it needs of the homebrew that its last owner carried, and that the party lacks.
    carried: Homebrew | None = None

    @cached_property
    def id(self) -> str:
        return fingerprint(self.item, self.custom, self.used, self.carried)

    def definition(self, book: Rulebook) -> Item:
        if self.custom:
            return custom_item(book, self.id, self.custom)
        carried = (i for i in (self.carried or Homebrew()).items if i.slug == self.item)
        unknown = Item(slug=self.item, name=self.item, kind="gear")
        return book.items.get(self.item) or next(carried, unknown)


@dataclass(frozen=True)
class Stack:
    """A stack is some units of one thing."""

    thing: Thing
    units: int

    def told(self, book: Rulebook) -> str:
        return with_count(self.thing.definition(book).piece, self.units)


def thing_from(owner: Record, possession: str, party_book: Rulebook) -> Thing | None:
    """Return a possession as a thing, if the id means anything to this character."""
    if not (item := definition(owner.build, possession)):
        return None
    custom = custom_form(owner.build, possession)
    lacking = going_with(item, owner.build.book, party_book)
    return Thing(
        item="" if custom else possession,
        custom=custom,
        used=owner.state[counter("used", possession)],
        carried=Homebrew.of(lacking) if lacking else None,
    )
