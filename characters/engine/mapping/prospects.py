"""This module gives each talent's status: owned, open, or locked and how far away."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from characters.engine import talents
from characters.engine.build import Build
from characters.engine.planning.offer import kin_in
from characters.engine.planning.routes import Distance, distances
from rules.book import Talent


class Prospect(NamedTuple):
    """A talent's status says whether a character has it or can learn it, and for how much XP."""

    # "open" is what the rules allow, and "ready" what the balance allows as well.
    state: Literal["owned", "granted", "ready", "open", "locked", "unreachable"]
    # Its price with all that leads to it, and whether that is known to be the least.
    xp: int = 0
    is_least: bool = True
    why: str = ""
    idle: str = ""


def prospects(build: Build) -> dict[str, Prospect]:
    """Return the status of every talent that is owned or on offer, by slug."""
    away = distances(build)
    found = {}
    for kin in kin_in(build.book):
        shared = None
        for talent in kin.talents:
            if owned := build.talents.get(talent.slug):
                prospect = Prospect("granted" if owned.granted else "owned")
            elif talent.retired:
                continue
            else:
                prospect = shared = shared or _prospect(build, talent, away[talent.slug])
            idle = talents.why_idle(build, talent)
            found[talent.slug] = prospect._replace(idle=idle) if idle else prospect
    return found


def _prospect(build: Build, talent: Talent, distance: Distance) -> Prospect:
    if distance.xp is None:
        return Prospect("unreachable", why=distance.obstacle)
    if distance.xp == talents.talent_price(talent.tier):
        return Prospect("ready" if distance.xp <= build.xp else "open", distance.xp)
    return Prospect("locked", distance.xp, distance.is_least, " ".join(_locks(build, talent)))


def _locks(build: Build, talent: Talent) -> Iterator[str]:
    if talents.missing_below(build.pyramid, talent.tier):
        yield "No free place in your pyramid."
    faults = chain(talents.path_faults(build, talent), talents.prerequisite_faults(build, talent))
    yield from (fault.message for fault in faults)
