from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from characters.engine.choices import UNNAMED
from characters.engine.faults import Fault
from characters.engine.journal import Jotting
from characters.engine.record import Record
from characters.engine.telling import tell


@dataclass(frozen=True, kw_only=True)
class AnyDossier(ABC):
    """All of a character that a file holds. Each game adds its own part."""

    game: ClassVar[str]

    # Oldest first.
    journal: tuple[Jotting, ...] = ()
    # A JPEG, as `portraits.as_portrait` makes it.
    portrait: bytes | None = None
    is_draft: bool = False
    retired: bool = False
    # No file says this: an archive does, by the folder that holds the file.
    binned: bool = False
    # What reading found: broken rules, and guesses about the file.
    problems: tuple[Fault, ...] = ()
    notices: tuple[str, ...] = ()

    @property
    @abstractmethod
    def given_name(self) -> str: ...

    @abstractmethod
    def renamed(self, name: str) -> Self: ...

    @property
    def name(self) -> str:
        return self.given_name or UNNAMED

    @property
    def placed_problems(self) -> list[tuple[str, Fault]]:
        """Each problem, after its place in the file if it has one."""
        return [(self.place_of(problem), problem) for problem in self.problems]

    def place_of(self, problem: Fault) -> str:
        return problem.key


@dataclass(frozen=True)
class Dossier(AnyDossier):
    game = "eda"

    record: Record

    @property
    def given_name(self) -> str:
        return self.record.persona.name

    def renamed(self, name: str) -> Self:
        persona = replace(self.record.persona, name=name)
        return replace(self, record=replace(self.record, persona=persona))

    def place_of(self, problem: Fault) -> str:
        """As in "history[7], Learned Durable"."""
        if problem.entry is None:
            return problem.key
        build = self.record.build
        return f"history[{problem.entry}], {tell(build, build.entries[problem.entry])}"
