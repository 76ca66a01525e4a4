"""This module finds the bought points and the fumbles behind a sheet's skills and styles."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from characters.engine import scores
from characters.engine.build import Build
from characters.engine.entries import Fumble, Train
from characters.engine.influences import Influences
from characters.engine.lines import attribute_lines
from characters.engine.training import SKILL_POINT_XP
from characters.engine.transcribing.transcript import Transcript
from rules.effects import LiftLowestSkills

MOST_FUMBLES = 100
# Bought points move a lift, and the lift changes what must be bought. That settles quickly.
ROUNDS = 4


@dataclass(frozen=True)
class SkillPoints:
    """These are the points in each skill and style, by where they came from."""

    bought: Mapping[str, int]
    # A number below 0 is how far the typed score falls short of the least that it can be.
    fumbles: Mapping[str, int]

    @property
    def is_exact(self) -> bool:
        return min(self.fumbles.values(), default=0) >= 0

    def entries(self) -> Iterator[Train | Fumble]:
        yield from (Train(skill=slug, points=n) for slug, n in self.bought.items() if n > 0)
        for slug, count in self.fumbles.items():
            yield from [Fumble(skill=slug)] * min(count, MOST_FUMBLES)


def points_behind(
    build: Build, influences: Influences, paper: Transcript, xp: int | None
) -> SkillPoints:
    """`build` has all but the points. They are bought while `xp` lasts, and fumbles after that."""
    search = _Search(build, influences, paper, None if xp is None else xp // SKILL_POINT_XP)
    points = search.settled()
    if not points.is_exact and (lowest := search.lifts({}).keys() & search.wanted.keys()):
        # Buying would lift the lowest skills past what the sheet says, so fumbles did it.
        other = search.settled(ceiling=min(search.wanted[slug] for slug in lowest))
        return other if other.is_exact else points
    return points


class _Search:
    def __init__(
        self, build: Build, influences: Influences, paper: Transcript, budget: int | None
    ) -> None:
        self.build, self.budget, self.known_fumbles = build, budget, paper.fumbles
        self.is_lifted = bool(influences.of_kind(LiftLowestSkills))
        self.attributes = {s: a.score.value for s, a in attribute_lines(build, influences).items()}
        self.shares = {
            slug: scores.share_of_attribute(build, skill, self.attributes)
            for slug, skill in build.book.trainable.items()
        }
        # Bonuses and penalties come after the cap. The lowest skills are paid for first.
        self.wanted = {
            slug: scores.capped(build, paper.scores[slug] - _bonus_to(influences, slug))
            for slug in sorted(paper.scores, key=self.shares.__getitem__)
        }

    def lifts(self, bought: Mapping[str, int]) -> dict[str, int]:
        if not self.is_lifted:
            return {}
        trained = self.build.after(*SkillPoints(bought, {}).entries())
        return scores.lifts(trained, self.attributes)

    def settled(self, ceiling: int | None = None) -> SkillPoints:
        """No skill that starts at or under the `ceiling` is bought past it."""
        bought: dict[str, int] = {}
        for _ in range(ROUNDS):
            if bought == (bought := self._bought(self.lifts(bought), ceiling)):
                break
        lifts = self.lifts(bought)
        fumbles = {
            slug: self._lacking(slug, bought.get(slug, 0) + lifts.get(slug, 0))
            for slug in self.wanted
        }
        return SkillPoints(bought, {**self.known_fumbles, **fumbles})

    def _lacking(self, slug: str, points: int) -> int:
        return self.wanted[slug] - scores.capped(self.build, self.shares[slug] + points)

    def _bought(self, lifts: Mapping[str, int], ceiling: int | None) -> dict[str, int]:
        bought, left = {}, self.budget
        for slug in filter(self.build.is_trained, self.wanted):
            if slug in lifts and self._lacking(slug, lifts[slug]) >= 0:
                continue
            points = self._lacking(slug, 0) - self.known_fumbles.get(slug, 0)
            if ceiling is not None and slug in self.build.book.skills:
                room = ceiling - self.shares[slug]
                points = min(points, room) if room >= 0 else points
            if (points := points if left is None else min(points, left)) > 0:
                bought[slug] = points
                left = None if left is None else left - points
        return bought


def _bonus_to(influences: Influences, skill: str) -> int:
    return sum(part.amount for part in influences.parts(f"skill:{skill}", "skills"))
