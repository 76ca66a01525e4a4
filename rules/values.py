"""These are the bounded types from which rules and their effects are made."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen

Slug = Annotated[str, MaxLen(100)]
Slugs = Annotated[tuple[Slug, ...], MaxLen(200)]
Label = Annotated[str, Len(1, 80)]
Text = Annotated[str, MaxLen(2000)]
Targets = Annotated[tuple[Slug, ...], Len(1, 200)]
Amount = Annotated[int, Interval(ge=-100, le=100)]
CostAmount = Annotated[int, Interval(ge=0, le=100)]
Percent = Annotated[int, Interval(ge=0, le=1000)]
Edge = Literal["advantage", "disadvantage"]


@dataclass(frozen=True, kw_only=True)
class Strict:
    """A subclass of this refuses any key that it does not have."""

    __pydantic_config__ = {"extra": "forbid", "revalidate_instances": "always"}
