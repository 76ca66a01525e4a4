"""This module lists what changes for a character after so many days."""

from collections.abc import Iterator
from typing import NamedTuple

from characters.engine.build import Build
from characters.engine.influences import lasting_rule
from characters.engine.state import State, chosen_attribute
from characters.engine.words import counted


class Countdown(NamedTuple):
    """A countdown is a disease that incubates or an effect that lasts, with its days left."""

    name: str
    verb: str
    days: int

    @property
    def told(self) -> str:
        return f"{self.name} {self.verb} in {counted(self.days, 'day')}"


def countdowns(build: Build, state: State) -> Iterator[Countdown]:
    for slug, days in state.about("incubating").items():
        if disease := build.book.diseases.get(slug):
            yield Countdown(disease.name, "breaks out", days)
    for name, days in state.about("days").items():
        key = name.partition(":")[2].partition(":")[0]
        if state[name] > 0 and (rule := lasting_rule(build, key) or build.book.talents.get(key)):
            attributes = build.book.attributes.items()
            chosen = (
                f" ({a.name})" for slug, a in attributes if state[chosen_attribute(key, slug)]
            )
            yield Countdown(rule.name + "".join(chosen), "wears off", days)
