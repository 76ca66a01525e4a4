"""This module makes a random character from the same choices that a player has."""

from random import Random

from characters.marrow.engine.choices import Build, Choices, Kind, join_pick
from characters.marrow.engine.choosing import move_stat, take, why_not_move, why_not_take
from characters.marrow.engine.rules import Rules
from characters.marrow.engine.sheet import Sheet

# Abilities come first, since some make room for more of the others.
_ORDER: tuple[tuple[Kind, ...], ...] = (
    ("abilities",),
    ("weapons",),
    ("talents",),
    ("reactions", "incantations"),
)


def random_character(rules: Rules, level: str, dice: Random) -> Sheet:
    build = Build(rules, Choices(profession=dice.choice(rules.folk.professions))).but(level=level)
    while stats := [stat for stat in rules.stats if not why_not_move(build, stat, 1)]:
        build = move_stat(build, dice.choice(stats), 1)
    for kinds in _ORDER:
        while picks := _open_picks(build, kinds, dice):
            weights = [_weight(build, *pick) for pick in picks]
            build = take(build, *dice.choices(picks, weights)[0])
    return Sheet(build, name=dice.choice(rules.folk.names))


def _open_picks(build: Build, kinds: tuple[Kind, ...], dice: Random) -> list[tuple[Kind, str]]:
    specialities = build.rules.folk.specialities
    picks = [
        (kind, join_pick(slug, dice.choice(specialities.get(slug, ("",)))))
        for kind in kinds
        for slug in build.offered(kind)
    ]
    return [(kind, pick) for kind, pick in picks if not why_not_take(build, kind, pick)]


def _weight(build: Build, kind: Kind, pick: str) -> int:
    """Weapons and incantations lean toward the stats that the character is good at."""
    stat = getattr(build.offered(kind).get(pick), "stat", None)
    return build.stat(stat) ** 2 if stat else 6
