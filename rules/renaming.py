"""These functions find and change the slugs by which rules and histories name other rules."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from rules.book import Rule
from rules.homebrew import Homebrew, Pack, key_of
from rules.names import slug_of

Value = TypeVar("Value")
# The new slug of each rule that changes it, by the rule's old key.
Renames = Mapping[str, str]

# These fields hold a whole key, such as "skill:stealth".
_KEY = "key"
# These hold a weapon's slug or its name.
_WEAPON = "weapon"
_KIND_IN_FIELD = {
    "lineage": "lineage",
    **dict.fromkeys(("heritage", "tags"), "heritage"),
    **dict.fromkeys(("skill", "skills"), "skill"),
    **dict.fromkeys(("talent", "borrows", "idle_beside"), "talent"),
    **dict.fromkeys(("item", "like", "made_from", "weapons"), "item"),
    **dict.fromkeys(("score", "target", "targets", "roll"), _KEY),
    **dict.fromkeys(("choice", "talent_choice"), _WEAPON),
}


def keys_named_in(value: object, field: str = "") -> Iterator[str]:
    """Yield the key of whatever a rule, a history entry or a set of choices may name."""
    if isinstance(value, str):
        if value and field in _KIND_IN_FIELD:
            yield _key_in(field, value)
    elif isinstance(value, tuple | list):
        for item in value:
            yield from keys_named_in(item, field)
    elif is_dataclass(value):
        for name, item in vars(value).items():
            if item:
                yield from keys_named_in(item, name)


def renamed(value: Value, renames: Renames) -> Value:
    """Return a rule, an entry, choices or the JSON of one, with the new slugs in it."""
    result: Value = _renamed(value, renames, "")
    return result


def renamed_pack(pack: Pack, renames: Renames) -> Pack:
    rules = renamed(pack.homebrew.rules, renames)
    return replace(pack, homebrew=Homebrew.of(rules))


def _key_in(field: str, text: str) -> str:
    kind = _KIND_IN_FIELD[field]
    if kind == _WEAPON:
        return f"item:{slug_of(text)}"
    return text if kind == _KEY else f"{kind}:{text}"


def _renamed(value: Any, renames: Renames, field: str) -> Any:
    if isinstance(value, str):
        if field not in _KIND_IN_FIELD or not (slug := renames.get(_key_in(field, value))):
            return value
        return f"{value.partition(':')[0]}:{slug}" if _KIND_IN_FIELD[field] == _KEY else slug
    if isinstance(value, tuple | list):
        items = [_renamed(item, renames, field) for item in value]
        # An effect that named both of two merged rules must count once.
        is_set = field in ("tags", "borrows", "targets", "weapons")
        return type(value)(dict.fromkeys(items) if is_set else items)
    if isinstance(value, dict):
        return {name: _renamed(item, renames, name) for name, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        changes = _renamed(vars(value), renames, "")
        if isinstance(value, Rule):
            changes["slug"] = renames.get(key_of(value), value.slug)
        return replace(value, **changes)
    return value
