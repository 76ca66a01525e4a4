"""A character file or a pack states the lowest version of its format that can hold it.

So an earlier release opens what it understands, and explains that it is too old for the rest.
"""

from collections.abc import Iterator, Mapping
from typing import Any

# These are a file's words, as `_words` spells them, that version 1 lacks.
_NEW_IN_2 = frozenset(
    {
        *("epitaph", "portrait_crop", "rituals", "creatures"),
        *("start.from_paper", "start.npc", "buy.made_from", "gain.made_from"),
        *("items.service", "talents.purposes"),
        *("spells.damage_kind", "spells.effects", "spells.lasting"),
        *("action", "trigger", "cured-by", "provide", "quick-draw", "suspend-talents"),
        *("drain.kind", "give-attack.when", "what=penalties", "what=death"),
        *("note.ignores", "note.absorbs", "note.when", "note.automatic", "note.whom"),
        *("note.costs_ap", "note.costs_points", "note.this_turn"),
    }
)
_COUNTERS_OF_1 = frozenset(
    {
        *("hp-lost", "ip-lost", "reactions-spent", "temporary-hp", "opening-reactions"),
        *("equipped", "condition", "injury", "treated", "felt", "disease"),
        *("lasting", "used", "goal", "filler"),
    }
)


def lowest_version(keys: Mapping[str, Any], *, replaces_book_entry: bool) -> int:
    """Return the version of a file with these keys. Version 1 would pass over a replacement."""
    counters = {name.partition(":")[0] for name in keys.get("state", ())}
    hides_creature = any(key.startswith("creature:") for key in keys.get("hidden", ()))
    is_new = replaces_book_entry or hides_creature or counters - _COUNTERS_OF_1
    return 2 if is_new or not _NEW_IN_2.isdisjoint(_words(keys)) else 1


def _words(value: object, owner: str = "") -> Iterator[str]:
    """Yield the kind of each object, and its keys as "kind.key". Its kind is its `do`, if any."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from _words(item, owner)
    elif isinstance(value, Mapping):
        yield (kind := value.get("do", owner))
        for key, inner in value.items():
            yield f"what={inner}" if key == "what" else f"{kind}.{key}".removeprefix(".")
            yield from _words(inner, key)
