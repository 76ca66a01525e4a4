"""What a quick start leans toward. These are tastes: a slug that a rulebook lacks does no harm."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Len

from rules.effects import Ability, Strict

Words = Annotated[tuple[str, ...], Len(1)]


@dataclass(frozen=True, kw_only=True)
class Role(Strict):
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
    """Lots by item, in the order of buying."""

    needs: Mapping[str, int]
    comforts: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Recipes(Strict):
    roles: Annotated[tuple[Role, ...], Len(1)]
    supplies: Supplies
    names: Words
    bynames: Words
    pasts: Words
    drives: Words
