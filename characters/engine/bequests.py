"""This module finds a dead character's bequests by their history alone, as in a file."""

from itertools import takewhile

from characters.engine.entries import Coin, Drop, Entry, Undo
from characters.engine.equipping import equip_if_free
from characters.engine.record import Record

# The note of every bequest begins with this. Files hold it, so it cannot change.
LEFT_TO = "Left to "


def before_bequests(dead: Record) -> Record:
    """Take back the bequests that end the history. A file does not say which were in hand."""
    entries = dead.build.entries
    last = takewhile(lambda place: _is_bequest(entries[place]), reversed(range(len(entries))))
    if not (places := sorted(filter(dead.build.can_undo, last))):
        return dead
    build, state = dead.build.after(Undo(entries=tuple(places))), dead.state
    for place in places:
        if isinstance(entry := entries[place], Drop):
            state = state.after(equip_if_free(build, state, entry.item))
    return Record(build, state, dead.persona)


def _is_bequest(entry: Entry) -> bool:
    return isinstance(entry, Coin | Drop) and entry.note.startswith(LEFT_TO)
