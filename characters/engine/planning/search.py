"""The search is branch and bound over sets of talents, from the top tier down.

A selection is mended one flaw at a time: a talent with no open list, or a tier too narrow for the
one above. Mending a tier only ever adds to the tiers below it, so by the time a tier is filled,
all that rests on it is settled and any talent that costs nothing extra is as good as another.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from characters.engine.planning.needs import Needs
from characters.engine.planning.offer import Footholds, LearnableTalents, Option
from characters.engine.talents import talent_price
from rules.book import TIERS

# Selections weighed in one search. A count, so that the same question always has the same answer.
SEARCH_LIMIT = 20_000

Counts = tuple[int, ...]


class Selection(NamedTuple):
    """A selection is a node of the search: the talents picked so far, and a lower bound on XP."""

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


class SearchResult(NamedTuple):
    """This is the best selection that a search found, and whether the search was complete."""

    best: Selection | None
    # False if the limit was met, so that a better selection may exist.
    exhausted: bool


class Search:
    """A search finds the cheapest selection that holds some goals, within a limit on its work."""

    def __init__(
        self, offer: LearnableTalents, limit: int = SEARCH_LIMIT, *, idle: bool = True
    ) -> None:
        self.offer = offer
        self.limit = limit
        self._tiers = {
            tier: [option for option in options if idle or not option.idle]
            for tier, options in offer.tiers.items()
        }
        self._supports: dict[Footholds, list[Option]] = {}
        self._best_supports: dict[Footholds, list[Option]] = {}
        self._bounds: dict[tuple[Counts, frozenset[int]], tuple[Counts, float]] = {}
        self._weighed = 0

    def cheapest(self, goals: Iterable[Option], at_most: float = inf) -> SearchResult:
        best, ceiling = None, at_most + 1
        self._weighed = 0
        # Each level holds the bound of a selection, and the mendings of it that are left to try.
        stack: list[tuple[float, Iterator[Selection]]] = [
            (0, iter([self.extend(Selection(), tuple(goals))]))
        ]
        seen: set[tuple[frozenset[Option], Needs]] = set()
        while stack:
            bound, mendings = stack[-1]
            if bound >= ceiling or (selection := next(mendings, None)) is None:
                stack.pop()
            elif selection.xp >= ceiling:
                continue
            elif not selection.closed and selection.counts == selection.least:
                best, ceiling = selection, selection.xp
            elif self._weighed >= self.limit:
                return SearchResult(best, exhausted=False)
            elif (key := (frozenset(selection.options), selection.needs)) not in seen:
                seen.add(key)
                stack.append((selection.xp, self._promising_first(selection)))
        return SearchResult(best, exhausted=True)

    def _promising_first(self, selection: Selection) -> Iterator[Selection]:
        """A mending that adds neither XP nor a flaw is tried before the rest are even weighed."""
        later = []
        for mended in self._mended(selection):
            self._weighed += 1
            if mended.xp <= selection.xp and len(mended.closed) <= len(selection.closed):
                yield mended
            else:
                later.append(mended)
        yield from sorted(later, key=lambda mended: (mended.xp, len(mended.closed)))

    def extend(
        self, selection: Selection, added: tuple[Option, ...], unlocks: Needs = frozenset()
    ) -> Selection:
        needs, footholds, counts = (
            selection.needs | unlocks,
            selection.footholds,
            [*selection.counts],
        )
        for option in added:
            counts[option.tier - 1] += 1
            needs |= option.needs
            footholds |= option.gives
        closed = tuple([o for o in selection.closed + added if not o.opens_with(footholds, needs)])
        shape = tuple(counts), frozenset([option.tier for option in closed if not option.unlocks])
        if shape not in self._bounds:
            self._bounds[shape] = self._bound(*shape)
        least, xp = self._bounds[shape]
        xp += self.offer.trainer.price(needs)
        return Selection(selection.options + added, needs, footholds, closed, shape[0], least, xp)

    def _bound(self, counts: Counts, pathless: frozenset[int]) -> tuple[Counts, float]:
        """Bound each tier's size and the price from below, if `pathless` tiers lack a support."""
        least, owned = list(counts), self.offer.build.pyramid
        for tier in pathless:
            least[tier - 2] += 1
        for upper in reversed(range(1, len(TIERS))):
            # As in a quote, a tier to which nothing is added is not held to the Rule of More.
            if least[upper]:
                lacking = owned[upper] + least[upper] + 1 - owned[upper - 1]
                least[upper - 1] = max(least[upper - 1], lacking)
        return tuple(least), sum(
            talent_price(tier) * count if count <= len(self.offer.tiers[tier]) else inf
            for tier, count in zip(TIERS, least, strict=True)
        )

    def _mended(self, selection: Selection) -> Iterator[Selection]:
        """Branch on each way to mend the highest flaw that could be part of a cheapest route."""
        for tier in reversed(TIERS):
            if closed := [option for option in selection.closed if option.tier == tier]:
                return self._opened(selection, closed[0])
            if places := selection.least[tier - 1] - selection.counts[tier - 1]:
                return self._filled(selection, tier, places)
        return iter(())

    def _opened(self, selection: Selection, closed: Option) -> Iterator[Selection]:
        supports = self._supports_of(closed.rests_on)
        # The likeliest comes first, since most searches never ask for another.
        if supports:
            yield self.extend(selection, (supports[0],))
        if closed.rests_on not in self._best_supports:
            self._best_supports[closed.rests_on] = _unrivalled(supports)
        for support in self._best_supports[closed.rests_on]:
            yield self.extend(selection, (support,))
        for unlock in sorted(closed.unlocks):
            yield self.extend(selection, (), frozenset([unlock]))

    def _supports_of(self, footholds: Footholds) -> list[Option]:
        if footholds not in self._supports:
            below = (self._tiers[tier] for tier in {tier for _, tier in footholds})
            found = [o for options in below for o in options if not footholds.isdisjoint(o.gives)]
            self._supports[footholds] = sorted(found, key=_hindrance)
        return self._supports[footholds]

    def _filled(self, selection: Selection, tier: int, places: int) -> Iterator[Selection]:
        def spare() -> Iterator[Option]:
            return (option for option in self._tiers[tier] if option not in selection.options)

        free = (o for o in spare() if o.is_free_with(selection.footholds, selection.needs))
        if fillers := tuple(islice(free, places)):
            yield self.extend(selection, fillers)
        else:
            yield from (self.extend(selection, (option,)) for option in _unrivalled(spare()))


def _hindrance(option: Option) -> tuple[bool, bool]:
    return bool(option.needs), not option.is_open


def _unrivalled(options: Iterable[Option]) -> list[Option]:
    """Leave out each option whose place another can always take."""
    kept: list[Option] = []
    for option in options:
        if not any(rival.outdoes(option) for rival in kept):
            kept = [*(rival for rival in kept if not option.outdoes(rival)), option]
    return kept


# These names were released, and programs may use them.
Found = SearchResult
