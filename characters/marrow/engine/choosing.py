"""This module makes one choice at a time. The same reason locks a button and refuses its form."""

from characters.engine.words import listed
from characters.marrow.engine.choices import KINDS, Build, Kind, split_pick
from characters.marrow.engine.judging import unmet


class NotAllowed(Exception):
    """The rules forbid this. The message is a sentence for the player."""


def why_not_move(build: Build, stat: str, by: int) -> str:
    figures = build.rules.figures
    if stat not in build.rules.stats:
        return "That is not a stat that points can buy."
    name, value = build.rules.stats[stat].name, build.stat(stat) + by
    if by < 0:
        return f"{name} cannot go below {figures.least_stat}." if value < figures.least_stat else ""
    if value > figures.most_stat:
        return f"{name} cannot go above {figures.most_stat}."
    return "No points are left. Lower another stat first." if build.points_left < by else ""


def move_stat(build: Build, stat: str, by: int) -> Build:
    if reason := why_not_move(build, stat, by):
        raise NotAllowed(reason)
    return build.but(stats=build.choices.stats | {stat: build.stat(stat) + by})


def why_not_take(build: Build, kind: Kind, pick: str) -> str:
    slug = split_pick(pick)[0]
    if slug not in build.offered(kind) or (kind != "talents" and slug != pick):
        return f"There is no such {KINDS[kind]}. Choose one from this page."
    if pick.casefold() in (taken.casefold() for taken in build.picks(kind)):
        return f"You have {build.name_of(kind, pick)} already."
    return _rule_forbids(build, kind, slug) or _count_forbids(build, kind)


def take(build: Build, kind: Kind, pick: str) -> Build:
    if reason := why_not_take(build, kind, pick) or _speciality_forbids(build, kind, pick):
        raise NotAllowed(reason)
    taken = build.but(**{kind: (*build.picks(kind), pick)})
    # A player who has packed by hand still expects a newly skilled weapon to be in hand.
    if kind == "weapons" and not why_not_take(taken, "carried", pick):
        return take(taken, "carried", pick)
    return taken


def drop(build: Build, kind: Kind, pick: str) -> Build:
    """Give up a pick. Whatever needed it stays, and is flagged at its own step."""
    picks = list(build.picks(kind))
    if pick in picks:
        picks.remove(pick)
    return build.but(**{kind: tuple(picks)})


def _rule_forbids(build: Build, kind: Kind, slug: str) -> str:
    rules = build.rules
    if kind == "abilities" and not rules.levels[build.choices.level].abilities:
        return "Needs the higher level."
    if kind == "abilities" and (lacking := unmet(build, rules.abilities[slug])):
        return f"Needs {listed(lacking)}."
    if kind == "reactions" and rules.reactions[slug].innate:
        return "Everyone knows this."
    if kind == "carried" and rules.is_heavy(slug):
        heavy = [rules.weapons[other].name for other in build.picks(kind) if rules.is_heavy(other)]
        if len(heavy) >= rules.figures.heavy_weapons:
            return f"Only one Heavy weapon can be carried, and you have the {listed(heavy)}."
    return ""


def _count_forbids(build: Build, kind: Kind) -> str:
    if build.room(kind) > 0:
        return ""
    if kind == "reactions" and build.room("incantations") > 0:
        return "What is left to choose must be incantations."
    return "No choice is left. Give one up first."


def _speciality_forbids(build: Build, kind: Kind, pick: str) -> str:
    slug, speciality = split_pick(pick)
    if kind != "talents" or bool(speciality) == bool(build.rules.talents[slug].speciality):
        return ""
    talent = build.rules.talents[slug]
    if speciality:
        return f"{talent.name} takes no speciality."
    return f"Name a {talent.speciality.lower()} for {talent.name}."


# These names were released, and programs may use them.
against_moving = why_not_move
against_taking = why_not_take
