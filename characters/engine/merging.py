"""This module compares two histories of one character, and finds what the other can add.

Neither is ever cut or rewritten: what only the other has goes on the end of our own.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from characters.engine.advancement import quote
from characters.engine.build import Build, dropped_to_customize
from characters.engine.creation import with_opening
from characters.engine.entries import Entry, Gain, Undo
from characters.engine.review import told_in_full

# Gives the reasons, apart from the rules, for which some entries may not be written.
Barred = Callable[[Sequence[Entry]], list[str]]

_EDITED = "The entry here differs, and a history is never rewritten. Undo it and enter it again."


@dataclass(frozen=True)
class UndoneUpdate:
    """These are the places that an update wrote, and those that its undo wrote."""

    written: Collection[int]
    reversed_by: Collection[int]


@dataclass
class Merge:
    """A merge is our history with the other's new entries, and an account of the rest."""

    build: Build
    added: list[Entry] = field(default_factory=list)
    # Each entry that cannot be added, as it is told, with the reason.
    left_out: list[tuple[str, str]] = field(default_factory=list)
    only_ours: list[Entry] = field(default_factory=list)


def have_one_past(ours: Build, theirs: Build, *, same_name: bool) -> bool:
    """Say whether two builds are one character, by two of name, creation choices and a moment.

    The site stamps each entry to the microsecond, so only copies of one history share a moment.
    """
    openings = [with_opening(build)[0].at for build in (ours, theirs)]
    if (all(openings) and openings[0] != openings[1]) or _worked_out(ours) != _worked_out(theirs):
        return False
    moments = {entry.at for entry in ours.entries if entry.at}
    share_a_moment = any(entry.at in moments for entry in theirs.entries)
    return same_name + (ours.origin == theirs.origin) + share_a_moment >= 2


def merge(
    ours: Build, theirs: Build, barred: Barred, undone_updates: Iterable[UndoneUpdate] = ()
) -> Merge:
    """Add each of their entries that we lack, if the rules allow it after all of ours."""
    entries = with_opening(theirs)
    ignored = _ignored(ours, entries, undone_updates)
    places = _matches(ours.entries, entries, ignored)
    accounted = {*ignored, *places.values()}
    found = Merge(ours.after())
    found.only_ours = [e for place, e in enumerate(ours.entries) if place not in accounted]
    for place, entry in enumerate(entries):
        if place not in places:
            if _add(found, theirs, entry, places, barred):
                places[place] = len(found.build.entries) - 1
        elif place and _was_edited(ours, ours.entries[places[place]], entry):
            found.left_out.append((told_in_full(found.build, entry), _EDITED))
    return found


def merge_entries(ours: Build, entries: Sequence[Entry], barred: Barred) -> Merge:
    """Add each of these entries that the rules allow. None of them is an undo."""
    found, whole = Merge(ours.after()), ours.after(*entries)
    for entry in entries:
        _add(found, whole, entry, {}, barred)
    return found


def reversal(build: Build, places: Collection[int]) -> list[Entry]:
    """Return the entries that take back those in these places, latest first.

    An undo cannot be undone, so what it took back is entered again.
    """
    steps: list[Entry] = []
    for place in sorted(places, reverse=True):
        entry = build.entries[place]
        if isinstance(entry, Undo):
            steps += (build.entries[p] for p in sorted(entry.entries) if p not in places)
        elif build.can_undo(place):
            if steps and isinstance(last := steps[-1], Undo):
                steps[-1] = Undo(entries=(place, *last.entries))
            else:
                steps.append(Undo(entries=(place,)))
    return steps


def _worked_out(build: Build) -> list[str]:
    """A history that was worked out from paper restates a whole career, and so adds to no other."""
    entries = build.entries[: build.start.from_paper] if build.start else []
    return [told_in_full(build, entry) for entry in entries]


def _add(found: Merge, theirs: Build, entry: Entry, places: dict[int, int], barred: Barred) -> bool:
    build = found.build
    if isinstance(entry, Undo):
        ours = (places[place] for place in entry.entries if place in places)
        entry = replace(entry, entries=tuple(filter(build.can_undo, ours)))
        if not entry.entries:
            return False
    judged = quote(build, entry)
    # A customizing that is stored as two entries is no find.
    is_custom = isinstance(entry, Gain) and entry.custom
    first_half = [e for e in found.added[-1:] if is_custom and dropped_to_customize(e)]
    if reasons := barred([*first_half, entry]) or [fault.message for fault in judged.reasons]:
        told = told_in_full(build if isinstance(entry, Undo) else theirs, entry)
        found.left_out.append((told, " ".join(reasons)))
        return False
    build.add(judged.entry)
    found.added.append(judged.entry)
    return True


def _was_edited(build: Build, ours: Entry, theirs: Entry) -> bool:
    if ours == theirs or isinstance(theirs, Undo):
        return False
    # A fumble that gave a point in one history may have come at the cap in the other.
    told = [told_in_full(build, replace(entry, note="")) for entry in (ours, theirs)]
    return told[0] != told[1] and theirs.do != "fumble"


def _ignored(ours: Build, theirs: Sequence[Entry], updates: Iterable[UndoneUpdate]) -> set[int]:
    """An update that was undone can be made again, unless the file was written after its undo."""
    moments = {entry.at for entry in theirs if isinstance(entry, Undo)}
    ignored: set[int] = set()
    for update in updates:
        undos = [place for place in update.reversed_by if isinstance(ours.entries[place], Undo)]
        if not any(ours.entries[place].at in moments for place in undos):
            ignored.update(update.written, undos)
            for entry in (ours.entries[place] for place in update.written):
                ignored.update(entry.entries if isinstance(entry, Undo) else ())
    return ignored


def _matches(ours: Sequence[Entry], theirs: Sequence[Entry], ignored: set[int]) -> dict[int, int]:
    """Map each of their places to ours with the same entry, trying the surest likeness first."""
    our_keys, their_keys = _keys(ours), _keys(theirs)
    places = {0: 0}
    for likeness in range(3):
        used = {*ignored, *places.values()}
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, keys in enumerate(our_keys):
            if place not in used:
                waiting[keys[likeness]].append(place)
        for place, keys in enumerate(their_keys):
            # Two entries that say the same at different times are two entries.
            applies = likeness != 1 or not theirs[place].at
            if applies and place not in places and waiting[keys[likeness]]:
                places[place] = waiting[keys[likeness]].popleft()
    return places


def _keys(entries: Sequence[Entry]) -> list[tuple[Hashable, Hashable, Hashable]]:
    """Return each entry's content with its time, its content alone, and its kind with its time.

    The last finds an entry that was edited by hand. If it has no time, its place stands in.
    """
    contents: list[Hashable] = []
    for entry in entries:
        if isinstance(entry, Undo):
            undone = (p for p in entry.entries if p < len(contents) and entries[p].do != "undo")
            contents.append(tuple(contents[place] for place in undone))
        else:
            contents.append(replace(entry, note="", by="", at=None))
    return [
        ((contents[place], entry.at), contents[place], (entry.do, entry.at or place))
        for place, entry in enumerate(entries)
    ]
