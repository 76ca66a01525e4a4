"""This module adds up a character's choices and history. It judges nothing: see `advancement`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from characters.engine import entries as history
from characters.engine.choices import Choices, find_memento
from characters.engine.entries import CustomItem, Entry, Start
from characters.engine.money import SILVER
from rules.book import TIERS, Heritage, Lineage, Memento, Rulebook, Talent
from rules.switches import Switches

MEMENTO = "memento"
# A stored history may hold a customizing as two entries: a Drop with this note, then the new item.
CUSTOMIZED = "Customized"

EntrySubject = Literal["talents", "rechoose", "switch", "memento"]


@dataclass(frozen=True)
class OwnedTalent:
    """An owned talent is a talent of the book, with what was named for it and how it came."""

    talent: Talent
    choice: str
    # Its place in the history. The free talent has none.
    entry: int | None
    granted: bool = False


class _Customizing(NamedTuple):
    """A customizing names the possession that was remade, and its own place in the history."""

    source: str
    place: int


def opening(book: Rulebook, choices: Choices, options: Switches) -> Start:
    heritage = book.heritages.get(choices.heritage)
    silver = (heritage.silver if heritage else 0) + options.extra_silver
    return Start(copper=silver * SILVER, xp=options.starting_xp)


class Build:
    """A build is the totals of a history. An undo adds an entry again with the other sign."""

    def __init__(
        self,
        book: Rulebook,
        origin: Choices,
        options: Switches | None = None,
        entries: Iterable[Entry] = (),
    ) -> None:
        self.book = book
        # `origin` and `options` are as they stood at creation, the others as they stand now.
        self.origin = self.choices = origin
        self.options = self.switches = options or Switches()
        self.entries: list[Entry] = []
        # The unspent XP and the copper after each entry.
        self.balances: list[tuple[int, int]] = []
        self.undone: set[int] = set()
        self.xp_earned = self.xp_spent = self.copper = 0
        # About how many bytes the history takes in a file.
        self.size = 0
        self.unlocked: Counter[str] = Counter()
        self.bought: Counter[str] = Counter()
        self.raised: Counter[str] = Counter()
        self.fumbles: Counter[str] = Counter()
        self.units: Counter[str] = Counter()
        self.adjusted: Counter[str] = Counter()
        # An id keeps its meaning for good, so these three outlast an undo.
        self.custom_items: dict[str, CustomItem] = {}
        self.customized: dict[str, _Customizing] = {}
        # What the memento was, at each entry that names it.
        self.past_mementos: dict[Entry, Memento | None] = {}
        # Standing entries whose order matters, by their place in the history.
        self.marks: dict[int, Entry] = {}
        # The places of standing entries by subject, so that nothing has to search the history.
        self._places: dict[str, tuple[int, ...]] = {}
        self._tally(opening(book, origin, self.options), 1)
        for entry in entries:
            self._append(entry)
        self._settle()

    def add(self, entry: Entry) -> None:
        """Add a priced entry in place. A Build that others can see is extended with `after`."""
        if self._append(entry):
            self._settle()

    def after(self, *entries: Entry) -> Self:
        later = self._copy()
        for entry in entries:
            later.add(entry)
        return later

    def trial(self, possessions: Iterable[str], entry: Entry | None = None) -> Self:
        """Return a copy to find faults in, at a cost that does not grow with the history.

        It counts only these possessions. The entry, which brings no possession, is applied to
        it and not listed.
        """
        trial = self._copy(
            "entries", "balances", "units", "custom_items", "customized", "past_mementos"
        )
        trial.units = Counter({key: self.units[key] for key in possessions if key in self.units})
        if entry and trial._apply(entry):
            trial._settle()
        return trial

    @property
    def xp(self) -> int:
        return self.xp_earned - self.xp_spent

    @property
    def start(self) -> Start | None:
        return self.entries[0] if self.entries and isinstance(self.entries[0], Start) else None

    @property
    def is_npc(self) -> bool:
        return self.start is not None and self.start.npc

    @property
    def score_cap(self) -> int | None:
        return None if self.is_npc else self.switches.score_cap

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
        """Yield the entries that have not been undone, with their places, latest first."""
        for place in reversed(range(len(self.entries))):
            if place not in self.undone and not isinstance(self.entries[place], history.Undo):
                yield place, self.entries[place]

    def can_undo(self, place: int) -> bool:
        known = 0 <= place < len(self.entries) and place not in self.undone
        return known and not isinstance(self.entries[place], Start | history.Undo)

    def places_of(self, subject: EntrySubject) -> tuple[int, ...]:
        """Return the places of the standing entries about this subject, oldest first."""
        return self._places.get(subject, ())

    def _copy(self, *shared: str) -> Self:
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | set | dict) and name not in shared:
                setattr(twin, name, value.copy())
        return twin

    def _append(self, entry: Entry) -> bool:
        is_unsettled = self._apply(entry)
        self.entries.append(entry)
        self.balances.append((self.xp, self.copper))
        self.size += len(history.ENTRY.dump_json(entry, warnings=False))
        return is_unsettled

    def _apply(self, entry: Entry) -> bool:
        """Count the entry as the next one, and say whether the talents must be settled again."""
        place, marks = len(self.entries), len(self.marks)
        if isinstance(entry, history.Undo):
            for undone in filter(self.can_undo, entry.entries):
                self._take_back(undone)
        elif not isinstance(entry, Start):
            self._remember(place, entry)
            self._tally(entry, 1)
        elif not self.entries:
            self.xp_earned, self.copper = entry.xp, entry.copper
        if len(self.marks) == marks or isinstance(entry, history.Adjust):
            return False
        self._read_latest_choices()
        return True

    def _remember(self, place: int, entry: Entry) -> None:
        subjects = _subjects(entry)
        if isinstance(entry, history.Rechoose) and _free(entry.choices) == _free(self.choices):
            # Choices reopened for another reason leave alone what has been named since.
            subjects = ("rechoose",)
        for subject in subjects:
            self._places[subject] = (*self._places.get(subject, ()), place)
        if isinstance(entry, _MARKS):
            self.marks[place] = entry
        if MEMENTO in subjects:
            self.past_mementos[entry] = self.memento
        if isinstance(entry, history.Acquire) and entry.custom:
            self.custom_items[entry.item] = entry.custom
            source = entry.made_from or (dropped_to_customize(self.entries[-1]) if place else "")
            if source and entry.item not in self.units:
                self.customized[entry.item] = _Customizing(source, place)

    def _take_back(self, place: int) -> None:
        entry = self.entries[place]
        self.undone.add(place)
        self.marks.pop(place, None)
        self._tally(entry, -1)
        for subject in _subjects(entry):
            if place in (places := self._places.get(subject, ())):
                index = places.index(place)
                self._places[subject] = places[:index] + places[index + 1 :]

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
            case history.Adjust():
                self.adjusted[entry.target] += sign * entry.amount
            case history.Fumble(wasted=False):
                self.fumbles[entry.skill] += sign
            case history.Acquire():
                units = sign * (entry.units or entry.quantity)
                if entry.made_from:
                    self.units[entry.made_from] -= units
                self.units[entry.item] += units
            case history.Release():
                self.units[entry.item] -= sign * entry.units

    def _latest_mark(self, subject: str) -> Entry | None:
        places = self._places.get(subject)
        return self.marks[places[-1]] if places else None

    def _read_latest_choices(self) -> None:
        change, switch = self._latest_mark("rechoose"), self._latest_mark("switch")
        self.choices = change.choices if isinstance(change, history.Rechoose) else self.origin
        self.switches = switch.options if isinstance(switch, history.Switch) else self.options

    def _settle(self) -> None:
        """Work out the training and the talents that the marks come to."""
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
        for place in self.places_of("talents"):
            if isinstance(mark := self.marks[place], history.Learn | history.Grant):
                places.setdefault(mark.talent, place)
        return {
            slug: OwnedTalent(
                self.book.talents[slug],
                self._named_for(slug),
                place,
                granted=place is not None and isinstance(self.marks[place], history.Grant),
            )
            for slug, place in places.items()
            if slug in self.book.talents
        }

    def _named_for(self, talent: str) -> str:
        match mark := self._latest_mark(f"choice:{talent}"):
            case history.Learn() | history.Grant() | history.Choose():
                return mark.choice
            case history.Rechoose():
                return mark.choices.talent_choice
        return self.origin.talent_choice if talent == self.origin.talent else ""


def dropped_to_customize(entry: Entry) -> str:
    """Return the possession given up, if this is the first of a customizing's two entries."""
    return entry.item if isinstance(entry, history.Drop) and entry.note == CUSTOMIZED else ""


def _free(choices: Choices) -> tuple[str, str]:
    return choices.talent, choices.talent_choice


def _subjects(entry: Entry) -> tuple[str, ...]:
    match entry:
        case history.Learn() | history.Grant():
            return "talents", f"choice:{entry.talent}"
        case history.Choose():
            return (f"choice:{entry.talent}",)
        case history.Rechoose():
            return "rechoose", f"choice:{entry.choices.talent}"
        case history.Switch():
            return ("switch",)
    return (MEMENTO,) if MEMENTO in history.possessions_named(entry) else ()


_MARKS = (
    history.Learn
    | history.Choose
    | history.Grant
    | history.Adjust
    | history.Rechoose
    | history.Switch
)
