"""This module lays out the Rule of More as a pyramid, with a row for each tier."""

from dataclasses import dataclass
from typing import Literal

from characters.engine.build import Build
from characters.engine.planning.routes import Route
from characters.engine.talents import pyramid_faults, talent_price
from rules.book import TIERS, Talent


@dataclass(frozen=True)
class Stone:
    """A stone is one place in the pyramid: owned, planned, free or not yet open."""

    # A shut stone is a place that the tier below cannot bear yet.
    kind: Literal["owned", "planned", "goal", "free", "shut"]
    talent: Talent | None = None
    # For a talent on the route: its place is free already.
    has_room: bool = False

    @property
    def initials(self) -> str:
        """Shorten the name for a narrow stone: "Peak Vision" is PV, and "Durable" Dur."""
        words = self.talent.name.split() if self.talent else []
        return words[0][:3] if len(words) == 1 else "".join(word[0] for word in words[:2])


@dataclass(frozen=True)
class TierRow:
    """A tier row is one tier of the pyramid, with its price and its free places."""

    tier: int
    stones: tuple[Stone, ...]
    price: int
    # None for tier 1, which always has room.
    free: int | None
    # What the tiers below still lack for one more talent here.
    lacks: str


def tier_rows(build: Build, route: Route) -> list[TierRow]:
    """Return the rows from the top tier down, each wider than the one above."""
    found: list[TierRow] = []
    for tier in reversed(TIERS):
        owned = [o.talent for o in build.talents.values() if not o.granted]
        stones = [Stone("owned", talent) for talent in owned if talent.tier == tier]
        free = free_places(build, tier)
        steps = [step for step in route.steps if step.talent and step.talent.tier == tier]
        planned = [
            Stone("goal" if step.is_goal else "planned", step.talent, free is None or place < free)
            for place, step in enumerate(steps)
        ]
        stones += planned + [Stone("free")] * ((1 if free is None else free) - len(planned))
        width = len(found[-1].stones) + 1 if found else 1
        stones += [Stone("free" if free is None else "shut")] * (width - len(stones))
        lacks = " ".join(fault.message for fault in pyramid_faults(build, tier))
        found.append(TierRow(tier, tuple(stones), talent_price(tier), free, lacks))
    return found


def free_places(build: Build, tier: int) -> int | None:
    return None if tier == 1 else max(build.pyramid[tier - 2] - build.pyramid[tier - 1] - 1, 0)
