"""This module lists the talents that a character could ever learn, and what each still needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Never

from characters.engine import scores
from characters.engine.build import Build
from characters.engine.planning.needs import Need, Needs, Trainer
from characters.engine.planning.suiting import list_appeals, suitability
from characters.engine.talents import list_closed_by, why_idle
from rules.book import TIERS, Prerequisite, Rulebook, Talent

# A list and a tier in which a talent is held, which opens that list one tier up.
Footholds = frozenset[tuple[str, int]]
IsMet = Callable[[Build, Prerequisite], bool]

NOTHING: frozenset[Never] = frozenset()


@dataclass(frozen=True, eq=False)
class TalentGroup:
    """A group's talents share a tier, lists and prerequisites, so one search serves them all."""

    talents: tuple[Talent, ...]
    tier: int
    gives: Footholds


@lru_cache(maxsize=64)
def talent_groups(book: Rulebook) -> tuple[TalentGroup, ...]:
    alike = defaultdict(list)
    for talent in book.talents.values():
        gives = frozenset((tag, talent.tier) for tag in talent.tags)
        alike[talent.tier, gives, talent.prerequisites, talent.retired].append(talent)
    return tuple(
        TalentGroup(tuple(talents), tier, gives) for (tier, gives, *_), talents in alike.items()
    )


@dataclass(eq=False, slots=True)
class Option:
    """An option is a talent that the search may pick, with what it needs and what it opens."""

    talent: Talent
    tier: int
    # Its prerequisites that are not met yet.
    needs: Needs
    # Unless a list of its is open already, it takes one of these footholds or unlocks.
    is_open: bool
    rests_on: Footholds
    unlocks: Needs
    gives: Footholds
    # Known once the offer has been put in order.
    idle: bool = False
    appeal: int = 0

    def opens_with(self, footholds: Footholds, needs: Needs) -> bool:
        return self.is_open or not (
            self.rests_on.isdisjoint(footholds) and self.unlocks.isdisjoint(needs)
        )

    def is_free_with(self, footholds: Footholds, needs: Needs) -> bool:
        """Whether it would cost its own price and nothing more."""
        return self.needs <= needs and self.opens_with(footholds, needs)

    def outdoes(self, other: "Option") -> bool:
        """Whether it can take the other's place in any route."""
        return self.gives >= other.gives and self.needs <= other.needs


class LearnableTalents:
    """These are the planner's options: every talent that is not owned, retired or unreachable."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self.trainer = Trainer(build)
        self._closed = {
            (tag, tier): list_closed_by(build, tag, tier)
            for tag in build.book.tags
            for tier in TIERS
        }
        self._ways = {group: self._ways_in(group.talents[0]) for group in talent_groups(build.book)}
        self._gather(scores.meets)

    def judged_by(self, is_met: IsMet) -> "LearnableTalents":
        """Return a copy with another test of prerequisites, which shares the cached prices."""
        other = copy(self)
        other._gather(is_met)
        return other

    def best_suited_first(self) -> "LearnableTalents":
        """Among routes of one price, a search finds the one whose talents come first."""
        build, lists = self.build, list_appeals(self.build)
        for options in self.tiers.values():
            for option in options:
                option.idle = bool(why_idle(build, option.talent))
                option.appeal = suitability(build, option.talent, lists)
            options.sort(key=lambda option: (option.idle, -option.appeal))
        return self

    def _gather(self, is_met: IsMet) -> None:
        self.tiers: dict[int, list[Option]] = {tier: [] for tier in TIERS}
        reached: set[tuple[str, int]] = set()
        for group in sorted(talent_groups(self.build.book), key=lambda group: group.tier):
            if (options := self._options(group, is_met)) and self._in_reach(options[0], reached):
                self.tiers[group.tier] += options
                reached |= group.gives
        self.by_slug = {o.talent.slug: o for options in self.tiers.values() for o in options}

    def _options(self, group: TalentGroup, is_met: IsMet) -> list[Option]:
        first, tier, build = group.talents[0], group.tier, self.build
        if first.retired:
            return []
        needs: Needs = NOTHING
        if first.prerequisites:
            unmet = (needed for needed in first.prerequisites if not is_met(build, needed))
            needs = frozenset(Need(needed.score, needed.at_least) for needed in unmet)
        ways_in = self._ways[group]
        return [
            Option(talent, tier, needs, *ways_in, group.gives)
            for talent in group.talents
            if talent.slug not in build.talents
        ]

    def _ways_in(self, talent: Talent) -> tuple[bool, Footholds, Needs]:
        """Say whether one of its lists is open and, if none is, what would open one."""
        closed = {tag: self._closed[tag, talent.tier] for tag in talent.tags}
        if None in closed.values():
            return True, NOTHING, NOTHING
        paths = [(tag, talent.tier - 1) for tag, why in closed.items() if why == "tag-path"]
        styles = [
            Need(f"skill:{tag}", trained=True) for tag, why in closed.items() if why == "style"
        ]
        return False, frozenset(paths), frozenset(styles)

    def _in_reach(self, option: Option, below: set[tuple[str, int]]) -> bool:
        price = self.trainer.price
        return price(option.needs) < inf and (
            option.is_open
            or not option.rests_on.isdisjoint(below)
            or any(price(frozenset([need])) < inf for need in option.unlocks)
        )


def footholds_of(options: Iterable[Option]) -> Footholds:
    return NOTHING.union(*[option.gives for option in options])


# These names were released, and programs may use them.
Offer = LearnableTalents
Kin = TalentGroup
kin_in = talent_groups
