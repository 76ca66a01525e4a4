from dataclasses import dataclass

from characters.engine.faults import Fault
from characters.engine.journal import Jotting
from characters.engine.record import Record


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
