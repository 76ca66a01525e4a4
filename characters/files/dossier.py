from dataclasses import dataclass

from characters.engine.faults import Fault
from characters.engine.journal import Jotting
from characters.engine.record import Record
from characters.engine.telling import tell


@dataclass(frozen=True)
class Dossier:
    """All of a character that a file holds."""

    record: Record
    # Oldest first.
    journal: tuple[Jotting, ...] = ()
    # A JPEG, as `portraits.as_portrait` makes it.
    portrait: bytes | None = None
    is_draft: bool = False
    retired: bool = False
    # What reading found: broken rules, and guesses about the file.
    problems: tuple[Fault, ...] = ()
    notices: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.record.persona.name or "Unnamed character"

    @property
    def placed_problems(self) -> list[tuple[str, Fault]]:
        """Each problem, after the entry at fault if there is one: "history[7], Learned Durable"."""
        return [(self._place_of(problem.entry), problem) for problem in self.problems]

    def _place_of(self, entry: int | None) -> str:
        build = self.record.build
        return "" if entry is None else f"history[{entry}], {tell(build, build.entries[entry])}"
