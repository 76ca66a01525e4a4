"""This module finds the creation choices behind a finished sheet, and says which are missing."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from characters.engine.build import Build
from characters.engine.choices import CHOSEN_SKILLS, Choices
from characters.engine.creation import free_talents
from characters.engine.scores import capped
from characters.engine.talents import prerequisite_faults
from characters.engine.transcribing.notes import FieldNote
from characters.engine.transcribing.transcript import Transcript
from characters.engine.words import counted, listed
from rules.book import Lineage
from rules.names import nearest


def choices_behind(blank: Build, paper: Transcript, earned: Mapping[str, int]) -> Choices:
    """`earned` are the typed attributes, less any bonuses. Free picks of one kind save the same."""
    book, heritage = blank.book, paper.heritage
    given = heritage.skills if heritage else ()
    offered = free_talents(book, heritage.slug) if heritage else []
    owned = [talent for talent in offered if talent.slug in paper.talents]
    # A free talent's prerequisite has to be met at creation.
    needed = {need.score for talent in owned for need in talent.prerequisites}
    trained = sorted(paper.trained, key=lambda slug: f"skill:{slug}" not in needed)
    lineage = paper.lineage or (_cheapest_lineage(blank, earned) if earned else None)
    choices = replace(
        blank.choices,
        lineage=lineage.slug if lineage else "",
        skills=tuple(s for s in trained if s in book.skills and s not in given)[:CHOSEN_SKILLS],
        style=next((slug for slug in trained if slug in book.styles), ""),
    )
    start = Build(book, choices, blank.options)
    free = min(owned, key=lambda t: (any(prerequisite_faults(start, t)), t.retired), default=None)
    if not free:
        return choices
    return replace(choices, talent=free.slug, talent_choice=paper.talents[free.slug])


def _cheapest_lineage(build: Build, earned: Mapping[str, int]) -> Lineage | None:
    """Of the lineages that start least above these attributes, take the one that needs least."""

    def cost(lineage: Lineage) -> tuple[int, bool, int]:
        gaps = _gaps(build, lineage, earned)
        return -sum(min(gap, 0) for gap in gaps), lineage.retired, sum(gaps)

    return min(build.book.lineages.values(), key=cost, default=None)


def lineage_notes(
    build: Build, paper: Transcript, earned: Mapping[str, int]
) -> Iterator[FieldNote]:
    if not (lineage := build.lineage):
        yield FieldNote("attributes", "Type the attributes, or choose a lineage.", "creation")
        return
    best = _cheapest_lineage(build, earned)
    if best and not _fits(build, lineage, earned) and _fits(build, best, earned):
        yield FieldNote("lineage", f"These attributes fit {best.name}, and not {lineage.name}.")
    if not paper.lineage and (empty := [s.upper() for s in lineage.attributes if s not in earned]):
        yield FieldNote("attributes", f"{listed(empty)} will be as {lineage.name} begins.")


def missing_choices(build: Build, paper: Transcript) -> Iterator[FieldNote]:
    book, choices, heritage = build.book, build.choices, build.heritage
    if not heritage:
        yield FieldNote("heritage", "Choose a heritage.", "creation")
    elif not choices.talent:
        free = {t.slug: t.name for t in free_talents(book, heritage.slug) if not t.retired}
        near = next(filter(None, (nearest(slug, free) for slug in paper.talents)), None)
        examples = listed(dict.fromkeys([free[near]] if near else list(free.values())[:3]), "or")
        message = f"Every {heritage.name} begins with a tier 1 {heritage.name} talent"
        such_as = f", such as {examples}" if examples else ""
        yield FieldNote("talents", f"{message}{such_as}. None is here.", "creation")
    elif reasons := list(prerequisite_faults(build, talent := book.talents[choices.talent])):
        message = f"{talent.name} cannot be the free talent. {reasons[0].message}"
        yield FieldNote("talents", message, "prerequisite")
    if left := CHOSEN_SKILLS - len(choices.skills):
        given = listed(book.skills[slug].name for slug in heritage.skills) if heritage else ""
        message = f"Everyone is trained in three besides {given or 'their heritage’s two'}."
        yield FieldNote("skills", f"Tick {counted(left, 'more skill')}. {message}", "creation")
    if not choices.style:
        yield FieldNote("styles", "Tick a combat style. Everyone is trained in one.", "creation")


def _gaps(build: Build, lineage: Lineage, earned: Mapping[str, int]) -> list[int]:
    return [
        capped(build, score) - capped(build, lineage.attributes.get(slug, 0))
        for slug, score in earned.items()
    ]


def _fits(build: Build, lineage: Lineage, earned: Mapping[str, int]) -> bool:
    return min(_gaps(build, lineage, earned), default=0) >= 0
