"""These errors and helpers say where in a file reading failed, and why."""

import json
from collections.abc import Iterable

from rules.names import nearest

# The keys and positions that lead to a value.
Place = tuple[str | int, ...]


class Unreadable(Exception):
    """A file cannot be read. The message gives the place and the cause."""

    def __init__(self, cause: str, place: Place = ()) -> None:
        super().__init__(f"At {path_of(place)}: {cause}" if place else cause)


def path_of(place: Place) -> str:
    """Write a place as a path, such as "history[3].talent"."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{shown(step)[1:-1]}" for step in place)
    return "".join(steps).removeprefix(".")


def shown(value: object) -> str:
    """Quote a value for a message: shortened, and with unprintable characters escaped."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, str) and len(value) > 60:
        value = value[:60] + "…"
    written = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in written)


def hint_for(word: str, known: Iterable[str]) -> str:
    """Suggest the nearest of the known words, or else list them all."""
    known = list(known)
    if guess := nearest(word, known):
        return f'Did you mean "{guess}"?'
    return f"It can be one of: {', '.join(known)}."
