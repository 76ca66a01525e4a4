"""Branch and bound over sets of talents, from the top tier down.

A selection is mended one flaw at a time: a talent with no open list, or a tier too narrow for the
one above. Mending a tier only ever adds to the tiers below it, so by the time a tier is filled,
all that rests on it is settled and any talent that costs nothing extra is as good as another.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from characters.engine.planning.needs import Needs
from characters.engine.planning.offer import Footholds, Offer, Option, footholds_of
from characters.engine.talents import talent_price
from rules.book import TIERS

# Selections weighed in one search. A count, so that the same question always has the same answer.
SEARCH_LIMIT = 20_000


class Selection(NamedTuple):
    options: tuple[Option, ...] = ()
    needs: Needs = frozenset()
    footholds: Footholds = frozenset()
    # Those of the options that have no open list yet.
    closed: tuple[Option, ...] = ()
    # How many each tier has, and the least that it will have to have.
    counts: tuple[int, ...] = (0,) * len(TIERS)
    least: tuple[int, ...] = (0,) * len(TIERS)
    # No way of mending it costs less. With nothing to mend, this is its price.
    xp: float = 0


class Found(NamedTuple):
    best: Selection | None
    # False if the limit was met, so that a better selection may exist.
    exhausted: bool


class Search:
    def __init__(self, offer: Offer, limit: int = SEARCH_LIMIT, *, idle: bool = True) -> None:
        self.offer = offer
        self.limit = limit
        self._tiers = {
            tier: [option for option in options if idle or not option.idle]
            for tier, options in offer.tiers.items()
        }
        self._supports: dict[Footholds, list[Option]] = {}

    def cheapest(self, goals: Iterable[Option], at_most: float = inf) -> Found:
        best, ceiling, weighed = None, at_most + 1, 0
        stack = [self.extend(Selection(), tuple(goals))]
        seen: set[tuple[frozenset[Option], Needs]] = set()
        while stack:
            selection = stack.pop()
            if selection.xp >= ceiling:
                continue
            if not selection.closed and selection.counts == selection.least:
                best, ceiling = selection, selection.xp
            elif weighed >= self.limit:
                return Found(best, exhausted=False)
            elif (key := (frozenset(selection.options), selection.needs)) not in seen:
                seen.add(key)
                mended = sorted(self._mended(selection), key=lambda s: (s.xp, len(s.closed)))
                weighed += len(mended)
                stack += reversed(mended)
        return Found(best, exhausted=True)

    def extend(
        self, selection: Selection, added: tuple[Option, ...], unlocks: Needs = frozenset()
    ) -> Selection:
        needs, footholds = selection.needs | unlocks, selection.footholds | footholds_of(added)
        counts = list(selection.counts)
        for option in added:
            counts[option.tier - 1] += 1
            needs |= option.needs
        closed = tuple(o for o in selection.closed + added if not o.opens_with(footholds, needs))
        least = self._least_counts(counts, closed)
        xp = self.offer.trainer.price(needs)
        for tier, count in zip(TIERS, least, strict=True):
            xp += talent_price(tier) * count if count <= len(self.offer.tiers[tier]) else inf
        options = selection.options + added
        return Selection(options, needs, footholds, closed, tuple(counts), least, xp)

    def _least_counts(self, counts: Sequence[int], closed: Sequence[Option]) -> tuple[int, ...]:
        least, owned = list(counts), self.offer.build.pyramid
        for tier in {option.tier for option in closed if not option.unlocks}:
            least[tier - 2] += 1
        for upper in reversed(range(1, len(TIERS))):
            # As in a quote, a tier to which nothing is added is not held to the Rule of More.
            if least[upper]:
                lacking = owned[upper] + least[upper] + 1 - owned[upper - 1]
                least[upper - 1] = max(least[upper - 1], lacking)
        return tuple(least)

    def _mended(self, selection: Selection) -> Iterator[Selection]:
        """Every way of mending the highest flaw that could be part of a cheapest route."""
        for tier in reversed(TIERS):
            if closed := [option for option in selection.closed if option.tier == tier]:
                return self._opened(selection, closed[0])
            if places := selection.least[tier - 1] - selection.counts[tier - 1]:
                return self._filled(selection, tier, places)
        return iter(())

    def _opened(self, selection: Selection, closed: Option) -> Iterator[Selection]:
        if closed.rests_on not in self._supports:
            below = self._tiers.get(closed.tier - 1, ())
            self._supports[closed.rests_on] = _unrivalled(
                option for option in below if option.gives & closed.rests_on
            )
        for support in self._supports[closed.rests_on]:
            yield self.extend(selection, (support,))
        for unlock in sorted(closed.unlocks):
            yield self.extend(selection, (), frozenset([unlock]))

    def _filled(self, selection: Selection, tier: int, places: int) -> Iterator[Selection]:
        spare = [option for option in self._tiers[tier] if option not in selection.options]
        free = (o for o in spare if o.is_free_with(selection.footholds, selection.needs))
        if fillers := tuple(islice(free, places)):
            yield self.extend(selection, fillers)
        else:
            yield from (self.extend(selection, (option,)) for option in _unrivalled(spare))


def _unrivalled(options: Iterable[Option]) -> list[Option]:
    """Leave out each option whose place another can always take."""
    kept: list[Option] = []
    for option in options:
        if not any(rival.outdoes(option) for rival in kept):
            kept = [*(rival for rival in kept if not option.outdoes(rival)), option]
    return kept
