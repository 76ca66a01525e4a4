"""These functions write lists, plurals and signed numbers for the engine's messages."""

from collections.abc import Iterable

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def listed(names: Iterable[str], last: str = "and") -> str:
    *others, final = list(names) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def with_count(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def a_nth(number: int) -> str:
    """Write a number as "a third", or as "another" once it is too large to read well."""
    if not 1 <= number <= len(_ORDINALS):
        return "another"
    word = _ORDINALS[number - 1]
    return f"an {word}" if word.startswith("e") else f"a {word}"


def with_minus(number: int) -> str:
    return str(number).replace("-", "−")


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")
