"""These functions tell a player why there is no route to a talent."""

from collections.abc import Iterator, Sequence

from characters.engine import scores
from characters.engine.build import Build
from characters.engine.faults import unknown
from characters.engine.planning.needs import Need
from characters.engine.planning.offer import LearnableTalents, Option
from characters.engine.planning.search import Search, Selection
from characters.engine.talents import list_closed_by, path_faults
from characters.engine.words import counted, listed
from rules.book import TIERS, Talent

GAVE_UP = "The search reached its limit before it found a route. Try fewer goals at once."


def why_not_offered(offer: LearnableTalents, slug: str) -> str:
    build = offer.build
    if not (talent := build.book.talents.get(slug)):
        return unknown("talent", slug, build.book.talents).message
    if talent.retired:
        return "It is no longer on offer."
    return " ".join(_scores_out_of_reach(offer, talent)) or " ".join(_shut_lists(build, talent))


def why_no_room(search: Search, goals: Sequence[Option]) -> str:
    """Say why no pyramid can hold these goals, though each of them can be learned."""
    least = search.extend(Selection(), tuple(goals)).least
    for tier in reversed(TIERS):
        if (wanted := least[tier - 1]) > (left := len(search.offer.tiers[tier])):
            return (
                f"The Rule of More asks for {counted(wanted, f'more tier {tier} talent')}, "
                f"and you can reach {f'only {left}' if left else 'none'}."
            )
    return "Too few talents are left to hold up the tag paths under the Rule of More."


def _scores_out_of_reach(offer: LearnableTalents, talent: Talent) -> Iterator[str]:
    build = offer.build
    for needed in talent.prerequisites:
        if offer.trainer.training(frozenset([Need(needed.score, needed.at_least)])) is None:
            cap = scores.capped(build, needed.at_least)
            why = f"past the cap of {cap}" if cap < needed.at_least else "which XP cannot buy"
            yield f"Needs {build.book.scores[needed.score]} {needed.at_least}, {why}."


def _shut_lists(build: Build, talent: Talent) -> Iterator[str]:
    closed = {build.book.tags[tag]: list_closed_by(build, tag, talent.tier) for tag in talent.tags}
    if paths := listed((name for name, why in closed.items() if why == "tag-path"), "or"):
        yield f"Its tag path needs a tier {talent.tier - 1} {paths} talent, and you can reach none."
    if styles := listed((name for name, why in closed.items() if why == "style"), "or"):
        yield f"The {styles} style is no longer on offer."
    yield from (fault.message for fault in path_faults(build, talent) if fault.rule == "heritage")
