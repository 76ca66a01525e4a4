"""This module finds what a character lacks or breaks, by the step at which it is mended."""

from collections.abc import Iterator

from characters.engine.faults import Fault, unknown
from characters.engine.words import counted, listed
from characters.marrow.engine.choices import KINDS, Build, Kind, split_pick
from characters.marrow.engine.rules import Ability

STEPS = {
    "level": "Level",
    "stats": "Stats",
    "abilities": "Abilities",
    "weapons": "Weapons",
    "talents": "Talents",
    "actions": "Actions",
    "life": "Life",
}
# The lists that each step fills.
KINDS_AT: dict[str, tuple[Kind, ...]] = {
    "abilities": ("abilities",),
    "weapons": ("weapons", "carried"),
    "talents": ("talents",),
    "actions": ("reactions", "incantations"),
}


class MissingChoice(Fault):
    """This fault is a choice still to be made. It holds up a draft, but breaks no rule."""


def faults_by_step(build: Build, name: str) -> dict[str, list[Fault]]:
    found = {
        "stats": _stat_faults(build),
        "abilities": _ability_faults(build),
        "weapons": _weapon_faults(build),
        "talents": _talent_faults(build),
        "actions": _action_faults(build),
        "life": _life_faults(build, name),
    }
    return {step: [*_naming_faults(build, step), *found.get(step, ())] for step in STEPS}


def unmet(build: Build, ability: Ability) -> list[str]:
    """List the requirements that are not met, as in "Body 3 (you have 2)"."""
    return [
        f"{build.rules.stats[stat].name} {least} (you have {build.stat(stat)})"
        for stat, least in ability.needs.items()
        if build.stat(stat) < least
    ]


def _naming_faults(build: Build, step: str) -> Iterator[Fault]:
    for kind in KINDS_AT.get(step, ()):
        offered, seen = build.offered(kind), set()
        for pick in build.picks(kind):
            if (slug := split_pick(pick)[0]) not in offered:
                yield unknown(KINDS[kind], slug, offered, key=kind)
            elif pick.casefold() in seen:
                yield Fault("duplicate", f"{build.name_of(kind, pick)} is chosen twice.")
            seen.add(pick.casefold())


def _count_faults(room: int, one: str, many: str) -> Iterator[Fault]:
    noun = one if abs(room) == 1 else many
    if room > 0:
        yield MissingChoice("creation", f"Choose {room} more {noun}.")
    elif room < 0:
        yield Fault("creation", f"That is {-room} {noun} too many.")


def _stat_faults(build: Build) -> Iterator[Fault]:
    least, most = build.rules.figures.least_stat, build.rules.figures.most_stat
    for slug, stat in build.rules.stats.items():
        if (value := build.stat(slug)) > most:
            yield Fault("cap", f"{stat.name} is {value}, and no stat can be above {most}.")
        elif value < least:
            yield Fault("creation", f"{stat.name} is {value}, and no stat can be below {least}.")
    if (left := build.points_left) > 0:
        yield MissingChoice("creation", f"Spend {counted(left, 'more stat point')}.")
    elif left < 0:
        yield Fault("creation", f"That is {counted(-left, 'stat point')} too many.")


def _ability_faults(build: Build) -> Iterator[Fault]:
    if build.choices.abilities and not build.rules.levels[build.choices.level].abilities:
        yield Fault("creation", "A base character has no abilities.")
    else:
        yield from _count_faults(build.room("abilities"), "ability", "abilities")
    for ability in build.abilities:
        if lacking := unmet(build, ability):
            yield Fault("prerequisite", f"{ability.name} needs {listed(lacking)}.")


def _weapon_faults(build: Build) -> Iterator[Fault]:
    yield from _count_faults(build.room("weapons"), "skilled weapon", "skilled weapons")
    heavy = list(filter(build.rules.is_heavy, build.known("carried")))
    if len(heavy) > build.rules.figures.heavy_weapons:
        names = listed(build.name_of("carried", slug) for slug in heavy)
        yield Fault("creation", f"{names} are Heavy, and only one can be carried.")


def _talent_faults(build: Build) -> Iterator[Fault]:
    yield from _count_faults(build.room("talents"), "talent", "talents")
    for slug, speciality in map(split_pick, build.known("talents")):
        talent = build.rules.talents[slug]
        if talent.speciality and not speciality:
            example = f"{slug}: {build.rules.folk.specialities[slug][0]}"
            yield Fault("creation", f'{talent.name} needs a speciality, as in "{example}".')
        elif speciality and not talent.speciality:
            yield Fault("creation", f"{talent.name} takes no speciality.")


def _action_faults(build: Build) -> Iterator[Fault]:
    for reaction in (build.rules.reactions[slug] for slug in build.known("reactions")):
        if reaction.innate:
            yield Fault("duplicate", f"Everyone knows {reaction.name}, so it is not a choice.")
    shared, reactions = build.room("incantations"), build.room("reactions")
    if reactions < 0 <= shared:
        yield from _count_faults(reactions, "reactive action", "reactive actions")
    if reactions <= 0 < shared:
        yield from _count_faults(shared, "incantation", "incantations")
    else:
        one, many = "reactive action or incantation", "reactive actions or incantations"
        yield from _count_faults(shared, one, many)


def _life_faults(build: Build, name: str) -> Iterator[Fault]:
    if not name:
        yield MissingChoice("creation", "The character has no name.")
    if not build.choices.profession:
        yield MissingChoice("creation", "The character has no profession.")


# These names were released, and programs may use them.
Unchosen = MissingChoice
