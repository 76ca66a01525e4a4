from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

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
        return self.given_name or "Unnamed character"

    @property
    def placed_problems(self) -> list[tuple[str, Fault]]:
        return [("", problem) for problem in self.problems]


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

    @property
    def placed_problems(self) -> list[tuple[str, Fault]]:
        """Each problem, after the entry at fault if there is one: "history[7], Learned Durable"."""
        return [(self._place_of(problem.entry), problem) for problem in self.problems]

    def _place_of(self, entry: int | None) -> str:
        build = self.record.build
        return "" if entry is None else f"history[{entry}], {tell(build, build.entries[entry])}"
