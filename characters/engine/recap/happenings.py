"""These values are what a recap is written from, and the sentences that it is written in."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from characters.engine.entries import Entry
from characters.engine.play.moves import Report
from characters.engine.record import Record
from characters.engine.stash.transfers import Transfer
from characters.engine.table.scene import Pieces
from characters.engine.words import listed, with_count
from rules.book import Rulebook


class Sentence(NamedTuple):
    """A sentence is one thing that a recap tells. A secret one is for GMs alone."""

    text: str
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class LoggedMove:
    """A logged move is a line of the party's log, with what it did to a character and the scene."""

    # None for the GM's own lines.
    character: str | None
    report: Report
    # The entries that it wrote have the same key.
    key: UUID | None = None
    undone: bool = False
    differences: Mapping[str, int] = field(default_factory=dict)
    before: Pieces = field(default_factory=dict)
    after: Pieces = field(default_factory=dict)


class WrittenEntry(NamedTuple):
    """This is a history entry that still stands. Those of one award or gift share a key."""

    key: UUID
    role: str
    character: str
    entry: Entry


@dataclass(frozen=True, kw_only=True)
class Happenings:
    """Happenings are all that a party did in a stretch of time, oldest first."""

    book: Rulebook
    # These three are by character, and cover all who did something.
    names: Mapping[str, str]
    records: Mapping[str, Record]
    hp_lost_before: Mapping[str, int]
    # The characters who were in play by then, and still are.
    everyone: frozenset[str]
    # The ids of the pieces that are secret now, whatever they were at the time.
    hidden: frozenset[int]
    moves: tuple[LoggedMove, ...] = ()
    entries: tuple[WrittenEntry, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    # The keys of the entries by which the dead passed on their belongings.
    bequests: frozenset[UUID] = frozenset()
    # The id of each heir, by that of the dead.
    heirs: Mapping[str, str] = field(default_factory=dict)

    @property
    def standing_moves(self) -> list[LoggedMove]:
        return [move for move in self.moves if not move.undone]


def with_counts(counts: Counter[str], *more: str) -> str:
    """List names, with a count after each that there are several of."""
    return listed([*(with_count(name, n) for name, n in counts.items()), *more])


def full_stop(text: str) -> str:
    """End a sentence whose last words a user typed."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
