"""Recipes steer a quick start. They are preferences, so a slug that a rulebook lacks is ignored."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Len

from rules.effects import Ability
from rules.values import Strict

Words = Annotated[tuple[str, ...], Len(1)]


@dataclass(frozen=True, kw_only=True)
class Role(Strict):
    """A role is a kind of character to roll, with the scores and talents that suit it."""

    slug: str
    name: str
    # What the role is for, where a talent has to open it.
    ability: Ability | Literal[""] = ""
    # In both, the first matters most.
    attributes: Words
    styles: Words
    skills: Words
    talents: Words


@dataclass(frozen=True, kw_only=True)
class Supplies(Strict):
    """Supplies are the items of a starting kit and their lots, in the order of buying."""

    needs: Mapping[str, int]
    comforts: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Recipes(Strict):
    """These are all the tables that a quick start rolls on."""

    roles: Annotated[tuple[Role, ...], Len(1)]
    supplies: Supplies
    names: Words
    bynames: Words
    pasts: Words
    drives: Words
