"""A character's choices and history, added up. Nothing here judges: see `advancement`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Self

from characters.engine import entries as history
from characters.engine.choices import Choices, find_memento
from characters.engine.entries import CustomItem, Entry, Start
from characters.engine.money import SILVER
from rules.book import TIERS, Heritage, Lineage, Memento, Rulebook, Talent
from rules.switches import Switches

MEMENTO = "memento"


@dataclass(frozen=True)
class OwnedTalent:
    talent: Talent
    choice: str
    # Its place in the history. The free talent has none.
    entry: int | None
    granted: bool = False


def opening(book: Rulebook, choices: Choices, options: Switches) -> Start:
    heritage = book.heritages.get(choices.heritage)
    silver = (heritage.silver if heritage else 0) + options.extra_silver
    return Start(copper=silver * SILVER, xp=options.starting_xp)


class Build:
    """Every entry adds to a total, so an undo is the same entry added with the other sign."""

    def __init__(
        self,
        book: Rulebook,
        origin: Choices,
        options: Switches | None = None,
        entries: Iterable[Entry] = (),
    ) -> None:
        self.book = book
        # As they stood at creation. `choices` and `switches` are as they stand now.
        self.origin = origin
        self.options = options or Switches()
        self.entries: list[Entry] = []
        self.undone: set[int] = set()
        self.xp_earned = self.xp_spent = self.copper = 0
        self.unlocked: Counter[str] = Counter()
        self.bought: Counter[str] = Counter()
        self.raised: Counter[str] = Counter()
        self.fumbles: Counter[str] = Counter()
        self.units: Counter[str] = Counter()
        self.custom_items: dict[str, CustomItem] = {}
        # Standing entries whose order matters, by their place in the history.
        self.marks: dict[int, Entry] = {}
        self._tally(opening(book, origin, self.options), 1)
        for entry in entries:
            self._append(entry)
        self._settle()

    def add(self, entry: Entry) -> None:
        """Add a priced entry in place. A Build that others can see is extended with `after`."""
        self._append(entry)
        if isinstance(entry, _MARKS | history.Undo):
            self._settle()

    def after(self, *entries: Entry) -> Self:
        later = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | set | dict):
                setattr(later, name, value.copy())
        for entry in entries:
            later.add(entry)
        return later

    @property
    def xp(self) -> int:
        return self.xp_earned - self.xp_spent

    @property
    def lineage(self) -> Lineage | None:
        return self.book.lineages.get(self.choices.lineage)

    @property
    def heritage(self) -> Heritage | None:
        return self.book.heritages.get(self.choices.heritage)

    @property
    def memento(self) -> Memento | None:
        return find_memento(self.heritage, self.choices.memento)

    def is_trained(self, skill: str) -> bool:
        return skill in self.trained_at_creation or self.unlocked[skill] > 0

    def units_of(self, possession: str) -> int:
        if possession != MEMENTO or not (memento := self.memento):
            return self.units[possession]
        item = self.book.items.get(memento.item or "")
        return self.units[MEMENTO] + (item.lot if item else 1)

    def standing(self) -> Iterator[tuple[int, Entry]]:
        """The entries that still count, with their places, latest first."""
        for place in reversed(range(len(self.entries))):
            if place not in self.undone and not isinstance(self.entries[place], history.Undo):
                yield place, self.entries[place]

    def can_undo(self, place: int) -> bool:
        known = 0 <= place < len(self.entries) and place not in self.undone
        return known and not isinstance(self.entries[place], Start | history.Undo)

    def _append(self, entry: Entry) -> None:
        if isinstance(entry, history.Undo):
            for place in filter(self.can_undo, entry.entries):
                self.undone.add(place)
                self.marks.pop(place, None)
                self._tally(self.entries[place], -1)
        elif not isinstance(entry, Start):
            self._tally(entry, 1)
        elif not self.entries:
            self.xp_earned, self.copper = entry.xp, entry.copper
        if isinstance(entry, _MARKS):
            self.marks[len(self.entries)] = entry
        self.entries.append(entry)

    def _tally(self, entry: Entry, sign: int) -> None:
        self.copper += sign * history.copper_change(entry)
        if isinstance(entry, history.XpPurchase):
            self.xp_spent -= sign * history.xp_change(entry)
        else:
            self.xp_earned += sign * history.xp_change(entry)
        match entry:
            case history.Unlock():
                self.unlocked[entry.skill] += sign
            case history.Train():
                self.bought[entry.skill] += sign * entry.points
            case history.Raise():
                self.raised[entry.attribute] += sign * entry.points
            case history.Fumble(wasted=False):
                self.fumbles[entry.skill] += sign
            case history.Acquire():
                self.units[entry.item] += sign * (entry.units or entry.quantity)
                if entry.custom and sign > 0:
                    self.custom_items[entry.item] = entry.custom
            case history.Release():
                self.units[entry.item] -= sign * entry.units

    def _settle(self) -> None:
        """Work out what the marks come to: the choices, the switches and the talents."""
        self.choices, self.switches = self.origin, self.options
        for mark in self.marks.values():
            if isinstance(mark, history.Rechoose):
                self.choices = mark.choices
            elif isinstance(mark, history.Switch):
                self.switches = mark.options
        given = self.heritage.skills if self.heritage else ()
        self.trained_at_creation = frozenset((*given, *self.choices.skills, self.choices.style))
        self.talents = self._owned_talents()
        earned = [owned.talent for owned in self.talents.values() if not owned.granted]
        tiers = Counter(talent.tier for talent in earned)
        self.pyramid = tuple(tiers[tier] for tier in TIERS)
        # Each list and tier in which the character holds a talent.
        self.footholds = frozenset((tag, talent.tier) for talent in earned for tag in talent.tags)

    def _owned_talents(self) -> dict[str, OwnedTalent]:
        places: dict[str, int | None] = {self.choices.talent: None}
        free = self.origin.talent, self.origin.talent_choice
        named = dict([free])
        for place, mark in self.marks.items():
            if isinstance(mark, history.Learn | history.Grant):
                places.setdefault(mark.talent, place)
            if isinstance(mark, history.Learn | history.Grant | history.Choose):
                named[mark.talent] = mark.choice
            elif isinstance(mark, history.Rechoose):
                # Choices reopened for another reason leave alone what has been named since.
                before, free = free, (mark.choices.talent, mark.choices.talent_choice)
                named.update([free] if free != before else [])
        return {
            slug: OwnedTalent(
                self.book.talents[slug],
                named.get(slug, ""),
                place,
                granted=place is not None and isinstance(self.marks[place], history.Grant),
            )
            for slug, place in places.items()
            if slug in self.book.talents
        }


_MARKS = (
    history.Learn
    | history.Choose
    | history.Grant
    | history.Adjust
    | history.Rechoose
    | history.Switch
)
