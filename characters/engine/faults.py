"""This module describes broken rules, and tells new ones from those that a character had."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from rules.names import nearest

BrokenRule = Literal[
    "creation",
    "xp",
    "coin",
    "duplicate",
    "pyramid",
    "tag-path",
    "heritage",
    "style",
    "prerequisite",
    "untrained",
    "cap",
    "unknown",
    "possession",
    "undo",
    # A later entry would lose its meaning. That stops a change, but makes no character illegal.
    "dependent",
    "unreadable",
]


@dataclass(frozen=True)
class Fault:
    """A fault is a broken rule, with a message for the player."""

    rule: BrokenRule
    message: str
    # What it is about and how far off it is, which tell a new or worse fault from an old one.
    subject: str = ""
    size: int = 1
    # The place in the history of the entry at fault, if one is.
    entry: int | None = None
    # For a fault of no entry: the choice at fault, by its key in a file.
    key: str = ""


class Named(Protocol):
    """This is anything with a name, such as a rule of either game."""

    @property
    def name(self) -> str: ...


def added(before: Iterable[Fault], after: Iterable[Fault]) -> list[Fault]:
    """The faults that are new or worse. A character is never held to those it already had."""
    sizes = {(fault.rule, fault.subject): fault.size for fault in before}
    return [fault for fault in after if fault.size > sizes.get((fault.rule, fault.subject), 0)]


def unknown(kind: str, slug: str, known: Mapping[str, Named], key: str = "") -> Fault:
    guess = nearest(slug, known)
    hint = f" Did you mean {known[guess].name}?" if guess else ""
    return Fault("unknown", f'There is no {kind} "{slug}".{hint}', f"{kind}:{slug}", key=key)
