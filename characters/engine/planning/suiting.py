"""This module rates how well a talent suits a character, by its lists and effects."""

from collections.abc import Mapping

from characters.engine.build import Build
from rules.book import GENERAL, Talent
from rules.effects import Add, Note, Sway

_BEARING = (Add, Note, Sway)


def suitability(build: Build, talent: Talent, lists: Mapping[str, int]) -> int:
    """Rate a talent, the higher the better. The rating only breaks ties between routes."""
    effects = [_effect_appeal(build, e) for e in talent.effects if isinstance(e, _BEARING)]
    return max([lists[tag] for tag in talent.tags]) + max(effects, default=0)


def list_appeals(build: Build) -> dict[str, int]:
    return {tag: _list_appeal(build, tag) for tag in build.book.tags}


def _list_appeal(build: Build, tag: str) -> int:
    if tag == build.choices.heritage or (tag in build.book.styles and build.is_trained(tag)):
        return 5
    if tag == GENERAL:
        return 3
    return 2 if (tag, 1) in build.footholds else 0


def _effect_appeal(build: Build, effect: Add | Note | Sway) -> int:
    if skills := [t.removeprefix("skill:") for t in effect.targets if t.startswith("skill:")]:
        return 2 if any(map(build.is_trained, skills)) else -2
    if isinstance(effect, Add) and effect.weapons:
        at_hand = any(weapon == "chosen" or build.units_of(weapon) for weapon in effect.weapons)
        return 2 if at_hand else -4
    # What always counts is worth more than what counts now and then.
    return 1 if isinstance(effect, Note) else 2
