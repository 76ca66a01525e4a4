"""This module records a sheet as a GM judged it, and finds the edits that were made since."""

from dataclasses import dataclass

from characters.engine.faults import Fault
from characters.engine.fingerprints import fingerprint
from characters.engine.record import Record


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """A snapshot is what a verdict remembers of a sheet, apart from the history."""

    name: str
    player: str
    # A fingerprint of the story, and the revision of the portrait.
    story: str
    portrait: str
    # The rule, subject and size of each fault that the GM saw.
    faults: tuple[tuple[str, str, int], ...]

    @property
    def persona_mark(self) -> str:
        """Return a fingerprint of all that changes without an entry in the history."""
        return fingerprint(self.name, self.player, self.story, self.portrait)

    def edits_since(self, earlier: "Snapshot") -> list[str]:
        edits = []
        if self.name != earlier.name:
            edits.append(f"Changed the name from “{earlier.name}” to “{self.name}”")
        if self.player != earlier.player:
            edits.append(f"Changed the player from “{earlier.player}” to “{self.player}”")
        if self.story != earlier.story:
            edits.append("Changed the Course of Life")
        if self.portrait != earlier.portrait:
            edits.append("Changed the portrait" if self.portrait else "Removed the portrait")
        return edits

    def lacks(self, fault: Fault) -> bool:
        """Say whether the fault is new, or worse than it was."""
        sizes = {(rule, subject): size for rule, subject, size in self.faults}
        return fault.size > sizes.get((fault.rule, fault.subject), 0)


def snapshot_of(record: Record, portrait: str = "") -> Snapshot:
    return Snapshot(
        name=record.persona.name,
        player=record.persona.player,
        story=fingerprint(record.persona.story),
        portrait=portrait,
        faults=tuple((fault.rule, fault.subject, fault.size) for fault in record.sheet.faults),
    )
