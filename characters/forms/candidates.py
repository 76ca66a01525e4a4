"""This module describes what can be picked as an enemy, for the table and for an encounter."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from characters.engine.combat.creatures import creature_of
from characters.engine.record import Record
from characters.engine.table.scene import EnemyTemplate, StatBlock
from rules.book import FAMILIES, Creature
from rules.search import SearchText


@dataclass(frozen=True)
class Candidate:
    """A candidate is a creature, a template or a character, with the words that find it."""

    key: str
    words: SearchText
    # An encounter only names a character, so it reads no figures for one.
    source: Creature | Record | EnemyTemplate | None = None

    @property
    def creature(self) -> Creature | None:
        return self.source if isinstance(self.source, Creature) else None

    @property
    def stat_block(self) -> StatBlock:
        assert self.source
        source = creature_of(self.source) if isinstance(self.source, Record) else self.source
        return StatBlock.of(source) if isinstance(source, Creature) else source


def creature_candidates(creatures: Iterable[Creature]) -> Iterator[Candidate]:
    """Yield those that are not retired, in the order given."""
    for each in creatures:
        if not each.retired:
            labels = tuple(filter(None, (FAMILIES.get(each.family), each.rank)))
            words = SearchText(each.name, each.aliases, labels, each.text)
            yield Candidate(f"creature:{each.slug}", words, each)
