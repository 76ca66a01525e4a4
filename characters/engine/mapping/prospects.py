"""This module gives each talent's status: owned, open, or locked and how far away."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from characters.engine import talents
from characters.engine.build import Build
from characters.engine.planning.offer import talent_groups
from characters.engine.planning.routes import Distance, distances
from rules.book import Talent


class TalentStatus(NamedTuple):
    """A talent's status says whether a character has it or can learn it, and for how much XP."""

    # "open" is what the rules allow, and "ready" what the balance allows as well.
    state: Literal["owned", "granted", "ready", "open", "locked", "unreachable"]
    # Its price with all that leads to it, and whether that is known to be the least.
    xp: int = 0
    is_least: bool = True
    why: str = ""
    idle: str = ""


def talent_statuses(build: Build) -> dict[str, TalentStatus]:
    """Return the status of every talent that is owned or on offer, by slug."""
    away = distances(build)
    found = {}
    for group in talent_groups(build.book):
        shared = None
        for talent in group.talents:
            if owned := build.talents.get(talent.slug):
                status = TalentStatus("granted" if owned.granted else "owned")
            elif talent.retired:
                continue
            else:
                status = shared = shared or _status(build, talent, away[talent.slug])
            idle = talents.why_idle(build, talent)
            found[talent.slug] = status._replace(idle=idle) if idle else status
    return found


def _status(build: Build, talent: Talent, distance: Distance) -> TalentStatus:
    if distance.xp is None:
        return TalentStatus("unreachable", why=distance.obstacle)
    if distance.xp == talents.talent_price(talent.tier):
        return TalentStatus("ready" if distance.xp <= build.xp else "open", distance.xp)
    return TalentStatus("locked", distance.xp, distance.is_least, " ".join(_locks(build, talent)))


def _locks(build: Build, talent: Talent) -> Iterator[str]:
    if talents.missing_below(build.pyramid, talent.tier):
        yield "No free place in your pyramid."
    faults = chain(talents.path_faults(build, talent), talents.prerequisite_faults(build, talent))
    yield from (fault.message for fault in faults)


# These names were released, and programs may use them.
Prospect = TalentStatus
prospects = talent_statuses
