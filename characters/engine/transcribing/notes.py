"""A field note is what the site has to say beside one field of a typed sheet."""

from dataclasses import dataclass

from characters.engine.faults import BrokenRule


@dataclass(frozen=True)
class FieldNote:
    """A field note reports a broken rule or, without one, a guess or a figure that differs."""

    field: str
    message: str
    rule: BrokenRule | None = None
    # The character comes in without what was typed, so the journal must keep this note.
    is_left_out: bool = False

    @property
    def is_unreadable(self) -> bool:
        return self.rule == "unreadable"


def quoted(text: str) -> str:
    return f"“{text[:120]}{'…' * (len(text) > 120)}”"
