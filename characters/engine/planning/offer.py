"""The talents that a character could ever learn, each with what stands in its way."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from characters.engine import scores
from characters.engine.build import Build
from characters.engine.planning.needs import Need, Needs, Trainer
from characters.engine.planning.suiting import suitability
from characters.engine.talents import list_closed_by, why_idle
from rules.book import TIERS, Prerequisite, Talent

# A list and a tier in which a talent is held, which opens that list one tier up.
Footholds = frozenset[tuple[str, int]]


@dataclass(frozen=True, eq=False)
class Option:
    talent: Talent
    tier: int
    # Its prerequisites that are not met yet.
    needs: Needs
    # Unless a list of its is open already, it takes one of these footholds or unlocks.
    is_open: bool
    rests_on: Footholds
    unlocks: Needs
    gives: Footholds
    idle: bool
    appeal: int

    def opens_with(self, footholds: Footholds, needs: Needs) -> bool:
        return self.is_open or bool(self.rests_on & footholds or self.unlocks & needs)

    def is_free_with(self, footholds: Footholds, needs: Needs) -> bool:
        """Whether it would cost its own price and nothing more."""
        return self.needs <= needs and self.opens_with(footholds, needs)

    def outdoes(self, other: "Option") -> bool:
        """Whether it can take the other's place in any route."""
        return self.gives >= other.gives and self.needs <= other.needs


class Offer:
    """Leaves out what is owned, retired, or out of reach at any price."""

    def __init__(self, build: Build, *, count_lift: bool = True) -> None:
        self.build = build
        self.trainer = Trainer(build)
        self._count_lift = count_lift
        self._closed = {
            (tag, tier): list_closed_by(build, tag, tier)
            for tag in build.book.tags
            for tier in TIERS
        }
        # By tier, the best suited first.
        self.tiers: dict[int, list[Option]] = {}
        below: Footholds = frozenset()
        for tier in TIERS:
            options = (option for option in self._options(tier) if self._in_reach(option, below))
            self.tiers[tier] = sorted(options, key=lambda option: (option.idle, -option.appeal))
            below = footholds_of(self.tiers[tier])
        self.by_slug = {o.talent.slug: o for options in self.tiers.values() for o in options}

    def _options(self, tier: int) -> Iterable[Option]:
        for talent in self.build.book.talents.values():
            if talent.tier == tier and not talent.retired and talent.slug not in self.build.talents:
                yield self._option(talent)

    def _option(self, talent: Talent) -> Option:
        tier = talent.tier
        closed = {tag: self._closed[tag, tier] for tag in talent.tags}
        unmet = (needed for needed in talent.prerequisites if not self._is_met(needed))
        styles = (tag for tag, why in closed.items() if why == "style")
        return Option(
            talent=talent,
            tier=tier,
            needs=frozenset(Need(needed.score, needed.at_least) for needed in unmet),
            is_open=None in closed.values(),
            rests_on=frozenset((tag, tier - 1) for tag, why in closed.items() if why == "tag-path"),
            unlocks=frozenset(Need(f"skill:{style}", trained=True) for style in styles),
            gives=frozenset((tag, tier) for tag in talent.tags),
            idle=bool(why_idle(self.build, talent)),
            appeal=suitability(self.build, talent),
        )

    def _is_met(self, needed: Prerequisite) -> bool:
        if self._count_lift:
            return scores.earned_score(self.build, needed.score) >= needed.at_least
        return not self.trainer.price(frozenset([Need(needed.score, needed.at_least)]))

    def _in_reach(self, option: Option, below: Footholds) -> bool:
        price = self.trainer.price
        unlocks = frozenset(need for need in option.unlocks if price(frozenset([need])) < inf)
        return price(option.needs) < inf and option.opens_with(below, unlocks)


def footholds_of(options: Iterable[Option]) -> Footholds:
    return frozenset(foothold for option in options for foothold in option.gives)
