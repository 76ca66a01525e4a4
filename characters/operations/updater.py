"""An updater is what each game supplies, so that a file can update one of its characters."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeVar
from unicodedata import normalize

from django.db.models import Q

from characters.engine.changes import Change, Changes
from characters.engine.journal import JournalText
from characters.engine.night import Night
from characters.files.dossier import BaseBundle
from characters.files.night import (
    NightReader,
)
from characters.models import Action, Character, Portrait, Update
from characters.operations.acting import Intent
from characters.queries.updates import journal_known

Bundle = TypeVar("Bundle", bound=BaseBundle)

# This is how the file's history stands to the character's. A game without one cannot say.
FileStanding = Literal["level", "ahead", "behind", "diverged", "unknown"]
HISTORY, STATE, JOURNAL, PORTRAIT = "history", "state", "journal", "portrait"


@dataclass(frozen=True)
class FileDifference:
    """A file difference is one part of a file that can be taken or left."""

    key: str
    label: str
    lines: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    # It adds to the character and replaces nothing, so it is safe whichever is newer.
    only_adds: bool = False
    ticked: bool = False


class Updater(ABC, Generic[Bundle]):
    """An updater compares a character with the bundle from a file, and writes what differs.

    Each game has its own. "Values" are the texts and choices that are simply replaced.
    """

    reader: ClassVar[type[NightReader[Any]]]
    labels: ClassVar[dict[str, str]]

    def __init__(self, character: Character, theirs: Bundle) -> None:
        self.character, self.theirs = character, theirs

    @staticmethod
    @abstractmethod
    def likely(theirs: Bundle) -> Q:
        """Narrow a player's characters to those that are worth comparing."""

    @abstractmethod
    def is_same_character(self) -> bool: ...

    @cached_property
    def ours(self) -> Bundle:
        return self.bundle_of(self.character)

    @staticmethod
    @abstractmethod
    def bundle_of(character: Character) -> Bundle: ...

    @staticmethod
    @abstractmethod
    def values_of(bundle: Bundle) -> dict[str, Any]: ...

    @staticmethod
    @abstractmethod
    def save_values(character: Character, values: dict[str, Any]) -> None: ...

    @abstractmethod
    def differences_in_play(self) -> Iterator[FileDifference]:
        """Yield the differences of history and state."""

    @abstractmethod
    def after(self, keys: Collection[str]) -> Bundle:
        """Return the character as they would be with these differences taken."""

    @abstractmethod
    def write_play(self, action: Action, intent: Intent, keys: Collection[str]) -> None: ...

    @classmethod
    @abstractmethod
    def write_night(cls, update: Update, intent: Intent, night: Night) -> None: ...

    @staticmethod
    @abstractmethod
    def undo_play(update: Update, intent: Intent) -> None:
        """Take back what `write_night` and `write_play` did, but for values and the journal."""

    @property
    def standing(self) -> FileStanding:
        return "unknown"

    @property
    def only_here(self) -> list[str]:
        return []

    @property
    def left_out(self) -> list[tuple[str, str]]:
        return []

    def barred(self, current: Bundle, night: Night) -> list[str]:
        return []

    def changes_to(self, after: Bundle) -> Changes | None:
        return None

    def show(self, key: str, value: Any) -> str:
        return str(value or "none")

    @cached_property
    def new_values(self) -> dict[str, tuple[Any, Any]]:
        ours, theirs = self.values_of(self.ours), self.values_of(self.theirs)
        # A character that is finished keeps its name.
        theirs["name"] = theirs["name"] or ours["name"]
        return {k: (ours[k], theirs[k]) for k in ours if _tidied(ours[k]) != _tidied(theirs[k])}

    @cached_property
    def new_journal(self) -> list[JournalText]:
        return not_in_journal(self.character, self.theirs.journal)

    def differences(self) -> Iterator[FileDifference]:
        yield from self.differences_in_play()
        for key, (old, new) in self.new_values.items():
            lines = [f"Here: {self.show(key, old)}", f"In the file: {self.show(key, new)}"]
            yield FileDifference(key, self.labels[key], lines)
        if self.new_journal:
            lines = [
                f"{j.date.day} {j.date:%b %Y}: {j.title or j.text[:60]}" for j in self.new_journal
            ]
            yield FileDifference(JOURNAL, "Journal entries to add", lines, only_adds=True)
        if self.theirs.portrait and not Portrait.objects.filter(character=self.character).exists():
            yield FileDifference(
                PORTRAIT, "The file's portrait, as there is none here", only_adds=True
            )


def not_in_journal(character: Character, texts: Collection[JournalText]) -> list[JournalText]:
    known = {tuple(map(_tidied, row)) for row in journal_known(character)} if texts else set()
    return [j for j in texts if (j.date, _tidied(j.title), _tidied(j.text)) not in known]


def _tidied(value: object) -> object:
    """Reading a file tidies its text, which is no difference."""
    return " ".join(normalize("NFC", value).split()) if isinstance(value, str) else value
