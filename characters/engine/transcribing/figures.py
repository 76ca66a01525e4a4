"""These are the derived figures that a sheet may state. They are compared, and never bought."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from characters.engine.ailments import BLEEDING
from characters.engine.build import Build
from characters.engine.entries import Adjust
from characters.engine.sheet import Sheet, derive
from characters.engine.state import State, counter
from characters.engine.transcribing.notes import FieldNote
from characters.engine.words import with_minus

_MOST_IN_AN_ADJUSTMENT = 100


class _DerivedFigure(NamedTuple):
    """A derived figure is a number that follows from the rest of a sheet."""

    label: str
    value: Callable[[Sheet], int]
    # An adjustment to this target gives an NPC the figure as typed.
    target: str = ""


FIGURES = {
    "max_hp": _DerivedFigure("Maximum HP", lambda sheet: sheet.vitals.max_hp.value, "hp"),
    "max_ip": _DerivedFigure("Maximum IP", lambda sheet: sheet.vitals.max_ip.value, "ip"),
    "defense": _DerivedFigure("Defense", lambda sheet: sheet.defense.total.value, "defense"),
    "speed": _DerivedFigure("Speed", lambda sheet: sheet.vitals.speed.value, "speed"),
    "reactions": _DerivedFigure("Reactions", lambda s: s.vitals.reactions.value, "reactions"),
    "initiative": _DerivedFigure("Initiative", lambda s: s.vitals.initiative.value, "initiative"),
    "bleeding_defense": _DerivedFigure("Defense while Bleeding", lambda s: s.defense.total.value),
    "rest_hp": _DerivedFigure("HP a night", lambda sheet: sheet.vitals.rest_hp.value),
    "rest_ip": _DerivedFigure("IP a night", lambda sheet: sheet.vitals.rest_ip.value),
}


def differing_figures(
    build: Build, usual: State, now: State, typed: Mapping[str, int]
) -> Iterator[FieldNote]:
    """A figure may have been written down with the ailments of the moment, or without."""
    if not (stated := [field for field in FIGURES if field in typed]):
        return
    sheets = [derive(build, usual), derive(build, now)]
    for field in stated:
        figure, compared = FIGURES[field], sheets
        if field == "bleeding_defense":
            compared = [derive(build, usual.after({counter("condition", BLEEDING): 1}))]
        values = [figure.value(sheet) for sheet in compared]
        if typed[field] not in values:
            said, given = with_minus(typed[field]), with_minus(values[0])
            yield FieldNote(field, f"The sheet says {said}, and the rules give {given}.")


def adjustments_to(build: Build, usual: State, typed: Mapping[str, int]) -> Iterator[Adjust]:
    sheet = derive(build, usual)
    for field, figure in FIGURES.items():
        if figure.target and field in typed:
            yield from adjusting(figure.target, typed[field] - figure.value(sheet))


def adjusting(target: str, amount: int) -> Iterator[Adjust]:
    """Yield as many adjustments as it takes, since each one is limited."""
    while amount:
        step = max(-_MOST_IN_AN_ADJUSTMENT, min(amount, _MOST_IN_AN_ADJUSTMENT))
        yield Adjust(target=target, amount=step)
        amount -= step
