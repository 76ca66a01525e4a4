"""This module lays out cards for an encounter's enemies, with boxes for the HP of each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from characters.engine.encounters.groups import FoundGroup
from characters.printing.binding import Document, Section, build_document
from characters.printing.options import Options
from characters.printing.pen import BOX
from rules.book import Creature, CreatureAbility, CreatureAttack, Rulebook
from rules.effects import Effect, Note
from rules.reference.links import plain
from rules.reference.third_person import tell_of_creature

# A card has room for so many enemies, and so many boxes. Beyond that, each gets a line.
_TO_A_CARD = 10
_MOST_BOXES = 500


@dataclass(frozen=True)
class _EnemyCard:
    """An enemy card is a creature's figures, and a track for each of some enemies of that kind."""

    book: Rulebook
    creature: Creature
    secret: bool
    # These are the numbers that they are given on an empty table.
    numbers: range

    @property
    def attributes(self) -> list[tuple[str, int]]:
        scores = self.creature.attributes
        return [(a.abbreviation, scores.get(slug, 50)) for slug, a in self.book.attributes.items()]

    @property
    def attacks(self) -> list[tuple[CreatureAttack, str]]:
        return [(attack, self._told(attack)) for attack in self.creature.attacks]

    @property
    def abilities(self) -> list[tuple[CreatureAbility, str]]:
        return [(each, self._told(each) or each.text) for each in self.creature.abilities]

    @property
    def boxes(self) -> str:
        """Return a box for each HP, in fives."""
        hp = self.creature.hp if self.creature.hp * len(self.numbers) <= _MOST_BOXES else 0
        return " ".join(BOX * min(5, hp - first) for first in range(0, hp, 5))

    def _told(self, part: CreatureAttack | CreatureAbility) -> str:
        return " ".join(map(self._sentence, part.effects))

    def _sentence(self, effect: Effect) -> str:
        """A note's own words are shorter than its telling, and a card has little room."""
        if isinstance(effect, Note) and effect.whom == "self" and effect.text:
            return f"{effect.text[0].upper()}{effect.text[1:].removesuffix('.')}."
        return plain(tell_of_creature(self.book, (effect,))[0])


def enemy_cards_document(
    name: str, book: Rulebook, groups: Iterable[FoundGroup], options: Options
) -> Document:
    cards = list(_cards(book, groups))
    context = {"name": name, "rows": list(zip_longest(cards[::2], cards[1::2]))}
    page = Section("print/eda/enemy_cards.html", context)
    return build_document(f"{name}: enemy cards", [page], options, ["css/print-party.css"])


def _cards(book: Rulebook, groups: Iterable[FoundGroup]) -> Iterator[_EnemyCard]:
    counted: dict[str, int] = {}
    for found in groups:
        if found.creature:
            first = counted.get(found.name, 0) + 1
            numbers = range(first, first + found.group.count)
            counted[found.name] = numbers[-1]
            for at in range(0, len(numbers), _TO_A_CARD):
                some = numbers[at : at + _TO_A_CARD]
                yield _EnemyCard(book, found.creature, found.group.secret, some)
