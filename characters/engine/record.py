"""A record is the whole of an Eda character, as the engine takes it."""

from dataclasses import dataclass, field
from functools import cached_property

from characters.engine.build import Build
from characters.engine.choices import Persona
from characters.engine.mapping.prospects import TalentStatus, talent_statuses
from characters.engine.planning.goals import Plan, plan_of
from characters.engine.sheet import Sheet, derive
from characters.engine.state import HP_LOST, State


@dataclass(frozen=True, eq=False)
class Record:
    """A record is a build, a state and a persona, from the database or a file.

    It caches its sheet.
    """

    build: Build
    state: State = field(default_factory=State)
    persona: Persona = field(default_factory=Persona)

    @cached_property
    def sheet(self) -> Sheet:
        return derive(self.build, self.state, self.persona)

    @property
    def is_dead(self) -> bool:
        """The sheet is derived only for someone who has lost HP."""
        return self.state[HP_LOST] > 0 and self.sheet.is_dead

    @cached_property
    def plan(self) -> Plan:
        return plan_of(self.build, self.state)

    @cached_property
    def talent_statuses(self) -> dict[str, TalentStatus]:
        return talent_statuses(self.build)

    # These names were released, and programs may use them.
    prospects = property(lambda self: self.talent_statuses)
