"""Quotes for going back: undoing entries, and reopening the creation choices.

Both are judged by what would remain, and refused only for faults that they add.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from characters.engine.build import Build, opening
from characters.engine.entries import Acquire, Drop, Entry, Rechoose, Undo
from characters.engine.faults import Fault, added
from characters.engine.quotes import Quote, refuse
from characters.engine.standing import standing_faults
from characters.engine.training import waste_warnings

# The note on giving up a thing that the next entry brings back, remade.
CUSTOMIZED = "Customized"


def quote_undo(build: Build, entry: Undo) -> Quote:
    for place in entry.entries:
        if place in build.undone:
            return refuse(entry, Fault("undo", "That has already been undone."))
        if not build.can_undo(place):
            return refuse(entry, Fault("undo", f"Entry {place} is not one that can be undone."))
    faults = added(standing_faults(build), standing_faults(build.after(entry)))
    return Quote(entry, (*_later_rechoices(build, entry), *faults))


def quote_rechoice(build: Build, entry: Rechoose) -> Quote:
    if entry.copper is None:
        old, new = (opening(build.book, c, build.options) for c in (build.choices, entry.choices))
        entry = replace(entry, copper=new.copper - old.copper)
    faults = added(standing_faults(build), standing_faults(build.after(entry)))
    return Quote(entry, tuple(faults), tuple(waste_warnings(build, entry)))


def undo_with_dependents(build: Build, places: Iterable[int]) -> Undo | None:
    """An undo of these entries and of all that rests on them, if there is one."""
    wanted = sorted(set(places))
    if not wanted:
        return None
    extra: list[int] = []
    while reasons := quote_undo(build, _undo(wanted + extra)).reasons:
        if reasons[0].entry is None:
            return None
        extra.append(reasons[0].entry)
    # An entry taken for one fault may turn out spare once another's has refunded its price.
    for place in list(extra):
        fewer = [other for other in extra if other != place]
        if quote_undo(build, _undo(wanted + fewer)).allowed:
            extra = fewer
    return _undo(wanted + extra)


def with_other_halves(build: Build, places: Iterable[int]) -> list[int]:
    """Customizing gives up one thing and gains another. Half an undo would lose or double it."""
    whole = set(places)
    for place, (old, new) in enumerate(pairwise(build.entries)):
        is_pair = isinstance(old, Drop) and old.note == CUSTOMIZED and isinstance(new, Acquire)
        if is_pair and whole & {place, place + 1}:
            whole |= {place, place + 1}
    return sorted(filter(build.can_undo, whole))


def clearing_the_way(build: Build, entry: Rechoose) -> list[Entry] | None:
    """Undo what rests on the present choices and then change them, if that can be done."""
    places: list[int] = []
    steps: list[Entry] = []
    while reasons := quote_rechoice(build.after(*steps), entry).reasons:
        place = reasons[0].entry
        if place is None or not (undo := undo_with_dependents(build, [*places, place])):
            return None
        places, steps = list(undo.entries), [undo]
    return [*steps, entry]


def _undo(places: Iterable[int]) -> Undo:
    return Undo(entries=tuple(sorted(places)))


def _later_rechoices(build: Build, undo: Undo) -> Iterator[Fault]:
    """Each change of choices settles the purse against the one before it."""
    changes = [place for place, mark in build.marks.items() if isinstance(mark, Rechoose)]
    first = min(set(changes) & set(undo.entries), default=len(build.entries))
    for place in changes:
        if place > first and place not in undo.entries:
            yield Fault("undo", "A later change of creation choices rests on it.", entry=place)
