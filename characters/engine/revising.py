"""This module quotes going back: undoing entries, and reopening the creation choices.

Both are judged by what would remain, and refused only for faults that they add.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from characters.engine import entries as history
from characters.engine.build import CUSTOMIZED, MEMENTO, Build, dropped_to_customize, opening
from characters.engine.creation import with_opening
from characters.engine.entries import Entry, Rechoose, Undo, copper_change, xp_change
from characters.engine.faults import Fault
from characters.engine.money import format_coin
from characters.engine.possessions import name_of
from characters.engine.quotes import Quote, refuse
from characters.engine.standing import added_faults, gives_up
from characters.engine.telling import tell
from characters.engine.training import waste_warnings

__all__ = [
    "CUSTOMIZED",
    "clearing_the_way",
    "quote_rechoice",
    "quote_undo",
    "undo_with_dependents",
    "ways_to_undo",
    "with_other_halves",
]

_MOST_WAYS = 6


def quote_undo(build: Build, entry: Undo) -> Quote:
    for place in entry.entries:
        if not build.can_undo(place):
            return refuse(entry, Fault("undo", _why_not_undoable(build, place)))
    faults = (_as_refusal(build, fault) for fault in added_faults(build, entry))
    dependents = (*_later_rechoices(build, entry), *_other_half_faults(build, entry))
    return Quote(entry, (*dependents, *_memento_faults(build, entry), *faults))


def quote_rechoice(build: Build, entry: Rechoose) -> Quote:
    if entry.copper is None:
        entry = replace(entry, copper=_purse_difference(build, entry))
    faults = (*_memento_faults(build, entry), *added_faults(build, entry))
    return Quote(entry, faults, tuple(waste_warnings(build, entry)))


def _purse_difference(build: Build, entry: Rechoose) -> int:
    old, new = (opening(build.book, c, build.options) for c in (build.choices, entry.choices))
    heritage = build.heritage
    if not heritage or not heritage.is_homebrew or heritage.slug == entry.choices.heritage:
        return new.copper - old.copper
    # The GM may have changed a homebrew purse since, so what is given back is what was received.
    purses = (e for _, e in build.standing() if isinstance(e, Rechoose))
    return new.copper - copper_change(with_opening(build)[0]) - sum(map(copper_change, purses))


def ways_to_undo(build: Build, places: Iterable[int]) -> list[Undo]:
    """Return the undos that take back these entries and enough of what rests on them.

    The one that takes least comes first, and none takes an entry that it could spare.
    """
    wanted = frozenset(places)
    if not wanted:
        return []
    # What has to go in any case goes first, since it may leave nothing to choose.
    needed = wanted
    while (faults := _faults(build, needed)) and (forced := _forced(faults)):
        needed |= forced
    starts = [needed | {place} for place in _culprits(build, needed, faults[0])] if faults else []
    completed = filter(None, (_completed(build, start) for start in starts or [needed]))
    ways = {_without_spares(build, wanted, way) for way in completed}
    return [_undo(way) for way in sorted(ways, key=lambda way: _loss(build, way))[:_MOST_WAYS]]


def undo_with_dependents(build: Build, places: Iterable[int]) -> Undo | None:
    """Return the least undo of these entries and of what rests on them, if there is one."""
    return next(iter(ways_to_undo(build, places)), None)


def with_other_halves(build: Build, places: Iterable[int]) -> list[int]:
    """Add the other half of each customizing that is stored as two entries."""
    whole = set(places)
    for first in whole | {place - 1 for place in whole}:
        pair = build.entries[max(first, 0) : first + 2]
        if len(pair) == 2 and dropped_to_customize(pair[0]) and getattr(pair[1], "custom", None):
            whole |= {first, first + 1}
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


def _faults(build: Build, places: frozenset[int]) -> tuple[Fault, ...]:
    return quote_undo(build, _undo(places)).reasons


def _forced(faults: Iterable[Fault]) -> set[int]:
    """Return the entries at fault for which no other could be undone."""
    with_a_choice = ("pyramid", "xp", "coin", "possession")
    return {f.entry for f in faults if f.rule not in with_a_choice and f.entry is not None}


def _culprits(build: Build, places: frozenset[int], fault: Fault) -> list[int]:
    """Return entries of which any one could be undone towards mending this fault."""
    if fault.entry is None:
        return []
    if fault.rule == "pyramid":
        tier = int(fault.subject)
        owned = (o for o in build.talents.values() if o.talent.tier == tier and not o.granted)
        return [o.entry for o in owned if o.entry is not None and o.entry not in places]
    refunds = ((_refund(e, fault), -place) for place, e in build.standing() if place not in places)
    enough = sorted(refund for refund in refunds if refund[0] >= fault.size)
    return [fault.entry, *(-place for _, place in islice(enough, _MOST_WAYS))]


def _refund(entry: Entry, fault: Fault) -> int:
    """Return how much of what the fault lacks would come back if the entry were undone."""
    if fault.rule == "xp" and isinstance(entry, history.XpPurchase):
        return -xp_change(entry)
    if fault.rule == "coin" and isinstance(entry, history.Buy):
        return -copper_change(entry)
    if fault.rule == "possession" and gives_up(entry, fault.subject):
        return getattr(entry, "units", None) or 1
    return 0


def _completed(build: Build, places: frozenset[int]) -> frozenset[int] | None:
    """Add entries until no fault is left: of a tier's talents, the one on which least rests."""
    while faults := _faults(build, places):
        if forced := _forced(faults):
            places |= forced
        elif faults[0].entry is None:
            return None
        elif faults[0].rule == "pyramid":
            options = [places | {place} for place in _culprits(build, places, faults[0])]
            places = min(reversed(options), key=lambda option: len(_faults(build, option)))
        else:
            places |= {faults[0].entry}
    return places


def _without_spares(build: Build, wanted: frozenset[int], way: frozenset[int]) -> frozenset[int]:
    """An entry taken for one fault may turn out spare once another has refunded its price."""
    for place in sorted(way - wanted, reverse=True):
        fewer = way.difference(with_other_halves(build, [place])) | wanted
        if not _faults(build, fewer):
            way = fewer
    return way


def _loss(build: Build, places: frozenset[int]) -> tuple[int, int, int, list[int]]:
    """Rank undos by the XP, the coin and the entries that they take, and then latest first."""
    entries = [build.entries[place] for place in places]
    xp, copper = (sum(abs(change(e)) for e in entries) for change in (xp_change, copper_change))
    return xp, copper, len(places), sorted(-place for place in places)


def _why_not_undoable(build: Build, place: int) -> str:
    if place in build.undone:
        return "That has already been undone."
    if not 0 <= place < len(build.entries):
        return "There is no such entry in the history."
    if isinstance(build.entries[place], Undo):
        return "An undo cannot be undone. Do again what it took back."
    return "Setting out cannot be undone. Record a gain or a loss of coin or XP instead."


def _as_refusal(build: Build, fault: Fault) -> Fault:
    """Reword a fault that an undo would leave: why it stands in the way, and what to do."""
    if fault.entry is None:
        return replace(fault, message=f"That would break a rule. {fault.message}")
    entry = build.entries[fault.entry]
    told = f"“{tell(build, entry)}”"
    match fault.rule:
        case "xp" | "coin":
            amount = f"{fault.size} XP" if fault.rule == "xp" else format_coin(fault.size)
            why = f"{amount} of it has already been spent."
            remedy = f"First gain that much, or undo what it went on, such as {told}."
        case "possession":
            note = f" ({entry.note})" if entry.note else ""
            why = f"{name_of(build, fault.subject)} is no longer there to take back: {told}{note}."
            remedy = "First get it back, or undo that."
        case "pyramid":
            tier = int(fault.subject)
            why = fault.message
            remedy = f"First learn another tier {tier - 1} talent, or undo one of tier {tier}."
        case _:
            why, remedy = f"That would break a rule. {fault.message}", f"First undo {told}."
    return replace(fault, message=f"{why} {remedy}")


def _later_rechoices(build: Build, undo: Undo) -> Iterator[Fault]:
    """Each change of choices settles the purse against the one before it."""
    places = set(undo.entries)
    if changes := [place for place in places if isinstance(build.entries[place], Rechoose)]:
        standing = build.places_of("rechoose")
        for place in standing[standing.index(min(changes)) :]:
            if place not in places:
                message = "The creation choices have been changed again since. First undo that."
                yield Fault("undo", message, entry=place)


def _other_half_faults(build: Build, undo: Undo) -> Iterator[Fault]:
    """Half an undo of a customizing would lose the item, or double it."""
    for place in sorted(set(with_other_halves(build, undo.entries)) - set(undo.entries)):
        told = tell(build, build.entries[place])
        yield Fault("dependent", f"“{told}” is part of it, and has to be undone too.", entry=place)


def _memento_faults(build: Build, entry: Undo | Rechoose) -> Iterator[Fault]:
    """A memento that has been used, sold or customized cannot also be traded for another."""
    if not build.places_of("memento"):
        return
    after = build.trial([MEMENTO], entry)
    is_gone = build.units_of(MEMENTO) == after.units_of(MEMENTO) == 0
    # Another heritage may read the same words otherwise, which is nothing to one that is gone.
    if after.memento == build.memento or (
        is_gone and after.choices.memento == build.choices.memento
    ):
        return
    for place in reversed(after.places_of("memento")):
        if build.past_mementos[build.entries[place]] != after.memento:
            told = tell(build, build.entries[place])
            message = f"The memento cannot change after “{told}”. Keep it, or first undo that."
            yield Fault("dependent", message, entry=place)
