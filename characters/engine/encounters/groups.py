"""This module defines an encounter's groups, and finds what each of them stands for today."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import TypeAdapter

from characters.engine.combat.creatures import creature_of
from characters.engine.fingerprints import fingerprint
from characters.engine.record import Record
from characters.engine.table.scene import MOST, Enemy
from characters.engine.words import listed, with_count
from rules.book import Creature, Rulebook

MOST_GROUPS = 12
MOST_ENEMIES = MOST[Enemy][0]
_CREATURE = TypeAdapter(Creature)
_NOT_IN_PLAY = {"text", "aliases", "retired", "family", "fair_count"}


@dataclass(frozen=True, kw_only=True)
class Group:
    """A group is some enemies of one kind. It names a creature by slug, or a character by id."""

    id: str
    creature: str = ""
    character: str = ""
    count: int = 1
    secret: bool = False
    # These are as the GM last saved it, so that a change or a loss can be told.
    name: str = ""
    seen: str = ""


@dataclass(frozen=True)
class FoundGroup:
    """A found group is a group with the creature or character that it names, if that is there."""

    group: Group
    source: Creature | Record | None

    @cached_property
    def creature(self) -> Creature | None:
        return creature_of(self.source) if isinstance(self.source, Record) else self.source

    @property
    def name(self) -> str:
        return self.creature.name if self.creature else self.group.name

    @property
    def notice(self) -> str:
        """Say what has happened to its creature or character since the group was saved."""
        group = self.group
        if not self.creature:
            gone = "has gone" if group.character else "is no longer in the bestiary"
            return f"{group.name} {gone}, and is left out."
        if self.creature.retired:
            return f"{self.name} has been retired. It still fights here."
        if self.name != group.name:
            return f"{group.name} is now {self.name}."
        if self.as_seen.seen != group.seen:
            return f"{self.name} has changed since you added it. It fights as it is now."
        return ""

    @property
    def as_seen(self) -> Group:
        """Return the group as it is saved today. A character grows, so no change of one is told."""
        if not isinstance(self.source, Creature):
            return replace(self.group, name=self.name)
        # Without the defaults, a field that creatures gain later is no change.
        figures = _CREATURE.dump_json(self.source, exclude=_NOT_IN_PLAY, exclude_defaults=True)
        return replace(self.group, name=self.name, seen=fingerprint(figures))


def find(group: Group, book: Rulebook, records: Mapping[str, Record]) -> FoundGroup:
    source = records.get(group.character) if group.character else book.creatures.get(group.creature)
    return FoundGroup(group, source)


def summary(groups: Iterable[Group]) -> str:
    return listed(with_count(group.name, group.count) for group in groups)
