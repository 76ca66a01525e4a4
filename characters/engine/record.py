from dataclasses import dataclass, field
from functools import cached_property

from characters.engine.build import Build
from characters.engine.choices import Persona
from characters.engine.mapping.prospects import Prospect, prospects
from characters.engine.planning.goals import Plan, plan_of
from characters.engine.sheet import Sheet, derive
from characters.engine.state import State


@dataclass(frozen=True, eq=False)
class Record:
    """One character as engine values, whether it came from the database or from a file."""

    build: Build
    state: State = field(default_factory=State)
    persona: Persona = field(default_factory=Persona)

    @cached_property
    def sheet(self) -> Sheet:
        return derive(self.build, self.state, self.persona)

    @cached_property
    def plan(self) -> Plan:
        return plan_of(self.build, self.state)

    @cached_property
    def prospects(self) -> dict[str, Prospect]:
        return prospects(self.build)
