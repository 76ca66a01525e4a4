"""A filler is a talent bought to support a goal. This module picks among those of one price."""

from collections.abc import Collection, Iterator

from characters.engine.planning.offer import LearnableTalents, Option, footholds_of
from characters.engine.planning.search import Selection


def resting_on(selection: Selection, support: Option) -> list[Option]:
    """The talents that would have no open list without this one."""
    above = [o for o in selection.options if not support.gives.isdisjoint(o.rests_on)]
    if not above:
        return []
    footholds = footholds_of(option for option in selection.options if option is not support)
    return [option for option in above if not option.opens_with(footholds, selection.needs)]


def stand_ins(offer: LearnableTalents, selection: Selection, filler: Option) -> Iterator[Option]:
    """Yield the talents that could replace this filler alone, the best suited first."""
    footholds, needs = selection.footholds, selection.needs
    resting = resting_on(selection, filler)
    for option in offer.tiers[filler.tier]:
        fits = option not in selection.options and option.is_free_with(footholds, needs)
        if fits and all(option.gives & above.rests_on for above in resting):
            yield option


def well_suited(
    offer: LearnableTalents, selection: Selection, fixed: Collection[Option]
) -> Selection:
    """Work upwards, since a better filler may open its list to the tier above."""
    for filler in sorted(selection.options, key=lambda option: option.tier):
        if filler not in fixed:
            best = _best_for_place(offer, selection, filler)
            options = tuple(best if option is filler else option for option in selection.options)
            selection = selection._replace(options=options, footholds=footholds_of(options))
    return selection


def _best_for_place(offer: LearnableTalents, selection: Selection, filler: Option) -> Option:
    held = [owned.talent for owned in offer.build.talents.values()]
    held += (option.talent for option in selection.options if option is not filler)
    slugs, spoilers = {talent.slug for talent in held}, {talent.idle_beside for talent in held}

    def worth(option: Option) -> tuple[bool, int]:
        clashes = option.talent.idle_beside in slugs or option.talent.slug in spoilers
        return not (option.idle or clashes), option.appeal

    # They come best first, so none after the first that is of use can be worth more.
    useful = next((o for o in stand_ins(offer, selection, filler) if worth(o)[0]), filler)
    return max(filler, useful, key=worth)
