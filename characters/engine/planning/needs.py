"""This module finds the cheapest unlocks, points and raises that meet a set of prerequisites."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from characters.engine import scores
from characters.engine.build import Build
from characters.engine.entries import MOST_POINTS, Raise, Train, Unlock
from characters.engine.training import Training, training_price
from rules.book import Skill


class Need(NamedTuple):
    """A need is a score to reach or, with `trained`, a style to unlock."""

    score: str
    at_least: int = 0
    trained: bool = False

    @property
    def slug(self) -> str:
        return self.score.partition(":")[2]

    @property
    def is_attribute(self) -> bool:
        return self.score.startswith("attribute:")


Needs = frozenset[Need]


class Trainer:
    """A trainer prices sets of needs for one character, and caches each price."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self._prices: dict[Needs, float] = {}

    def price(self, needs: Needs) -> float:
        """Return the XP that meets these needs, which is infinite if nothing can."""
        if needs not in self._prices:
            self._prices[needs] = _total(self.training(needs))
        return self._prices[needs]

    def training(self, needs: Needs) -> list[Training] | None:
        """A raise helps only the skills on its attribute, so each attribute is settled alone."""
        groups = defaultdict(list)
        for need in sorted(needs):
            groups[self.attribute_of(need)].append(need)
        return _joined(self._cheapest(attribute, group) for attribute, group in groups.items())

    def attribute_of(self, need: Need) -> str:
        return need.slug if need.is_attribute else self.build.book.trainable[need.slug].attribute

    def _cheapest(self, attribute: str, needs: list[Need]) -> list[Training] | None:
        if any(scores.capped(self.build, need.at_least) < need.at_least for need in needs):
            return None
        now = scores.earned_score(self.build, f"attribute:{attribute}")
        least = max([now, *(need.at_least for need in needs if need.is_attribute)])
        of_skills = [need for need in needs if not need.is_attribute]
        levels = {scores.capped(self.build, level) for level in self._turning_points(of_skills)}
        mixes = (
            _joined([_raising(attribute, level - now), *self._skills_at(level, of_skills)])
            for level in sorted({least} | {level for level in levels if level > least})
        )
        return min(mixes, key=_total)

    def _turning_points(self, needs: list[Need]) -> Iterator[int]:
        """The attribute scores at which a skill needs no more: between them the price is linear."""
        for need in needs:
            share = need.at_least - self._points_in(need.slug)
            yield from (share, share * 2)

    def _skills_at(self, level: int, needs: list[Need]) -> Iterator[list[Training] | None]:
        for slug in dict.fromkeys(need.slug for need in needs):
            own = [need for need in needs if need.slug == slug]
            share = max(need.at_least for need in own) - self._points_in(slug)
            if share > level // 2 or any(need.trained for need in own):
                yield self._trained(self.build.book.trainable[slug], share - level)

    def _trained(self, skill: Skill, points: int) -> list[Training] | None:
        locked = not self.build.is_trained(skill.slug)
        if (locked and skill.retired) or points > MOST_POINTS:
            return None
        unlock: list[Training] = [Unlock(skill=skill.slug)] if locked else []
        return [*unlock, Train(skill=skill.slug, points=points)] if points > 0 else unlock

    def _points_in(self, skill: str) -> int:
        return self.build.bought[skill] + self.build.fumbles[skill]


def _raising(attribute: str, points: int) -> list[Training] | None:
    if points > MOST_POINTS:
        return None
    return [Raise(attribute=attribute, points=points)] if points else []


def _joined(parts: Iterable[list[Training] | None]) -> list[Training] | None:
    whole: list[Training] = []
    for part in parts:
        if part is None:
            return None
        whole += part
    return whole


def _total(training: list[Training] | None) -> float:
    return inf if training is None else sum(map(training_price, training))
