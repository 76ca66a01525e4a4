"""This module lists the conditions, injuries and diseases that a character has now."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from characters.engine.state import State, counter
from rules.book import Condition, Disease, Effects, Injury, Rulebook
from rules.effects import Inflict, Note

EXHAUSTION = "exhaustion"
INFECTED = "infected"
BLEEDING = "bleeding"
EVASIVE = "evasive"
FRIGHTENED = "frightened"
HIDDEN = "hidden"
BLINDED = "blinded"
PRONE = "prone"
UNCONSCIOUS = "unconscious"
STARVATION = "starvation"


@dataclass(frozen=True)
class Ailment:
    """An ailment is a condition, injury or disease that a character has, with its effects."""

    rule: Condition | Injury | Disease
    effects: Effects
    # A condition's level, or how many times an injury was taken.
    level: int = 1
    treated: bool = False
    # The ailment that brought it along.
    cause: str = ""

    @property
    def kind(self) -> Literal["condition", "injury", "disease"]:
        if isinstance(self.rule, Condition):
            return "condition"
        return "injury" if isinstance(self.rule, Injury) else "disease"

    @property
    def name(self) -> str:
        if isinstance(self.rule, Condition) and self.rule.levels:
            return f"{self.rule.name} {self.level}"
        return self.rule.name if self.level == 1 else f"{self.rule.name} ×{self.level}"


def ailments(book: Rulebook, state: State, exhaustion_ignored: int) -> list[Ailment]:
    found = [
        *_conditions(book, state, exhaustion_ignored),
        *_injuries(book, state),
        *(
            Ailment(d, d.effects)
            for slug in state.about("disease")
            if (d := book.diseases.get(slug))
        ),
    ]
    # The list grows as it is walked, so that what a condition brings along brings its own.
    for ailment in found:
        for effect in ailment.effects:
            if isinstance(effect, Inflict) and effect.condition in book.conditions:
                brought = book.conditions[effect.condition]
                if all(other.rule is not brought for other in found):
                    effects = _at_level(brought, 1, exhaustion_ignored)
                    found.append(Ailment(brought, effects, cause=ailment.rule.name))
    return found


def _conditions(book: Rulebook, state: State, exhaustion_ignored: int) -> Iterator[Ailment]:
    for slug, level in state.about("condition").items():
        if condition := book.conditions.get(slug):
            level = min(level, len(condition.levels) or 1)
            yield Ailment(condition, _at_level(condition, level, exhaustion_ignored), level)


def _at_level(condition: Condition, level: int, exhaustion_ignored: int) -> Effects:
    first = exhaustion_ignored if condition.slug == EXHAUSTION else 0
    return sum(condition.levels[first:level], condition.effects)


def _injuries(book: Rulebook, state: State) -> Iterator[Ailment]:
    for slug, times in state.about("injury").items():
        if injury := book.injuries.get(slug):
            treated = state[counter("treated", slug)] >= times
            festers = injury.severity == "severe" and not treated
            effects = injury.effects * min(times, 10) + (Inflict(condition=INFECTED),) * festers
            if state[counter("felt", slug)]:
                effects = tuple(e for e in effects if not (isinstance(e, Note) and e.next_check))
            yield Ailment(injury, effects, times, treated)
