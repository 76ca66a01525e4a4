"""This module lays out each talent list as a tag path through the tiers."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from characters.engine.build import Build
from characters.engine.talents import list_closed_by
from rules.book import GENERAL, TIERS, Rulebook


class Stop(NamedTuple):
    """A stop is one tier of a tag path, with its number of talents."""

    tier: int
    # "held": the character owns a talent here. "bare": the list has none in this tier.
    kind: Literal["held", "open", "shut", "bare"]
    talents: int


@dataclass(frozen=True)
class Path:
    """A path is one talent list, with how far up its tiers the character has come."""

    tag: str
    name: str
    stops: tuple[Stop, ...]
    # Their heritage, a trained style, General, or a list in which they hold a talent.
    begun: bool

    @property
    def talents(self) -> int:
        return sum(stop.talents for stop in self.stops)


def paths(build: Build) -> list[Path]:
    """Return a path for each list that has talents, the character's own lists first."""
    found = []
    for tag, name in build.book.tags.items():
        stops = tuple(_stop(build, tag, tier) for tier in TIERS)
        kinds = {stop.kind for stop in stops}
        if kinds != {"bare"}:
            found.append(Path(tag, name, stops, "held" in kinds or is_own_list(build, tag)))
    heritage = build.choices.heritage
    return sorted(found, key=lambda path: (path.tag != heritage, not is_own_list(build, path.tag)))


def is_own_list(build: Build, tag: str) -> bool:
    trained = tag in build.book.styles and build.is_trained(tag)
    return trained or tag in (GENERAL, build.choices.heritage)


def _stop(build: Build, tag: str, tier: int) -> Stop:
    talents = _list_sizes(build.book)[tag, tier]
    if (tag, tier) in build.footholds:
        return Stop(tier, "held", talents)
    if not talents:
        return Stop(tier, "bare", 0)
    return Stop(tier, "shut" if list_closed_by(build, tag, tier) else "open", talents)


@lru_cache(maxsize=64)
def _list_sizes(book: Rulebook) -> Counter[tuple[str, int]]:
    return Counter((tag, t.tier) for t in book.talents.values() if not t.retired for tag in t.tags)
