"""These operations bring a character of any game up to date from a file or a PDF, and undo that."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeVar
from unicodedata import normalize

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from characters.engine.changes import Change, Changes
from characters.engine.fingerprints import fingerprint
from characters.engine.journal import JournalText
from characters.engine.night import TITLE, Night
from characters.engine.preview import Preview
from characters.files.dossier import BaseBundle
from characters.files.errors import Unreadable
from characters.files.night import (
    Answers,
    NightReader,
    Taken,
    TypedChange,
    goes_back,
    night_of,
    typed_changes,
)
from characters.models import Action, Character, Portrait, Update
from characters.operations.acting import Intent, Refusal, acting_on, refusing
from characters.operations.journal import append_to_journal
from characters.queries.updates import journal_known, taken_from

Bundle = TypeVar("Bundle", bound=BaseBundle)

# This is how the file's history stands to the character's. A game without one cannot say.
Standing = Literal["level", "ahead", "behind", "diverged", "unknown"]
HISTORY, STATE, JOURNAL, PORTRAIT = "history", "state", "journal", "portrait"


@dataclass(frozen=True)
class Difference:
    """A difference is one part of a file that can be taken or left."""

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
    def differences_in_play(self) -> Iterator[Difference]:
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
    def standing(self) -> Standing:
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
        return _not_in_journal(self.character, self.theirs.journal)

    def differences(self) -> Iterator[Difference]:
        yield from self.differences_in_play()
        for key, (old, new) in self.new_values.items():
            lines = [f"Here: {self.show(key, old)}", f"In the file: {self.show(key, new)}"]
            yield Difference(key, self.labels[key], lines)
        if self.new_journal:
            lines = [
                f"{j.date.day} {j.date:%b %Y}: {j.title or j.text[:60]}" for j in self.new_journal
            ]
            yield Difference(JOURNAL, "Journal entries to add", lines, only_adds=True)
        if self.theirs.portrait and not Portrait.objects.filter(character=self.character).exists():
            yield Difference(PORTRAIT, "The file's portrait, as there is none here", only_adds=True)


@dataclass(frozen=True)
class UpdatePreview:
    """This is what a file would do to a character, or what a PDF's fields would do to a new one."""

    updater: Updater[Any] | None
    differences: list[Difference]
    changes: list[TypedChange]
    night: Night
    # The character as they would be.
    after: BaseBundle
    # Changes from this printing have been taken before.
    was_taken: bool = False
    is_played: bool = False

    @property
    def goes_back(self) -> bool:
        return goes_back(self.changes)

    @property
    def faulty(self) -> list[str]:
        return [change.field.label for change in self.changes if change.problem]

    @property
    def keys(self) -> set[str]:
        return {difference.key for difference in self.differences if difference.ticked}

    @property
    def is_plainly_newer(self) -> bool:
        """Say whether taking it unseen would replace nothing newer and miss nothing."""
        is_ahead = bool(self.updater and self.updater.standing == "ahead" and self.keys)
        return (is_ahead or bool(self.changes)) and all(c.ticked for c in self.changes)

    @property
    def fingerprint(self) -> str:
        """The entries and the night only add, so just what would be replaced has to be as seen."""
        return fingerprint(
            [(d.key, d.lines, d.changes) for d in self.differences if not d.only_adds]
        )

    @cached_property
    def outcome(self) -> Preview | None:
        changes = self.updater.changes_to(self.after) if self.updater else None
        return Preview(0, 0, [], [], changes) if changes else None


def preview_update(
    kind: type[Updater[Bundle]], character: Character | None, theirs: Bundle, answers: Answers
) -> UpdatePreview:
    """Compare a file with a character or, without one, with nothing but its own fields."""
    updater = kind(character, theirs) if character else None
    with refusing(Unreadable):
        is_played = bool(typed_changes(kind.reader(theirs, theirs), Answers()))
    differences = _differences(updater, answers, is_played=is_played) if updater else []
    current = updater.after({d.key for d in differences if d.ticked}) if updater else theirs
    earlier = taken_from(character, theirs.printing) if character and theirs.printing else {}
    taken = {} if answers.afresh else {name: Taken(*pair) for name, pair in earlier.items()}
    reader = kind.reader(theirs, current)

    def barred(night: Night) -> list[str]:
        return updater.barred(current, night) if updater else []

    with refusing(Unreadable):
        # An untouched PDF is only a character file, whatever was typed in a copy of it.
        changes = typed_changes(reader, answers, taken, barred) if is_played else []
    night = replace(night_of(changes, keep_left_out=answers.keep_left_out), note=TITLE)
    after = reader.after(night) if night else current
    was_taken = is_played and bool(earlier)
    return UpdatePreview(updater, differences, changes, night, after, was_taken, is_played)


@transaction.atomic
def update_character(
    kind: type[Updater[Bundle]],
    character: Character,
    intent: Intent,
    theirs: Bundle,
    answers: Answers,
    source: str,
) -> Update:
    """Take what is ticked, as it stands once the character is locked."""
    with acting_on(character, intent) as action:
        found = preview_update(kind, action.character, theirs, answers)
        _refuse_if_unsound(found, answers)
        ticked = (change for change in found.changes if change.ticked)
        update = Update(
            character=action.character,
            action=action,
            source=source[:255],
            printing=theirs.printing,
            taken={c.field.id: (c.field.text, c.night.amounts) for c in ticked},
            afresh=answers.afresh,
        )
        assert found.updater
        _write(found.updater, update, intent, found.keys)
    kind.write_night(update, intent, found.night)
    update.save()
    return update


@transaction.atomic
def undo_update(kind: type[Updater[Bundle]], update: Update, intent: Intent) -> None:
    """Take back all that an update did. A text or choice that was edited since stays as it is."""
    with acting_on(update.character, intent) as action:
        update.refresh_from_db()
        if update.undone_in_id:
            raise Refusal("That has already been undone.")
        character, update.undone_in = action.character, action
        now = kind.values_of(kind.bundle_of(character))
        old = {key: old for key, (old, new) in update.replaced.items() if now[key] == new}
        kind.save_values(character, now | old)
        character.journal.filter(pk__in=update.journal).update(deleted_at=timezone.now())
        Portrait.objects.filter(character=character, revision=update.portrait).delete()
    kind.undo_play(update, intent)
    update.save()


def add_to_journal(update: Update, texts: Collection[JournalText]) -> None:
    """Add those that the journal lacks, on a locked character, for the update's undo to delete."""
    added = append_to_journal(update.character, _not_in_journal(update.character, texts))
    update.journal = [*update.journal, *(entry.pk for entry in added)]


def _differences(updater: Updater[Any], answers: Answers, *, is_played: bool) -> list[Difference]:
    """What replaces is ticked at first only if nothing says that the file is the older."""
    standing, found = updater.standing, []
    # A sheet that was played from is as old as its printing, so the site's own changes stand.
    may_be_newer = standing == "ahead" or (standing in ("level", "unknown") and not is_played)
    for difference in updater.differences():
        if is_played and not (may_be_newer or difference.only_adds):
            continue
        ticked = may_be_newer or (difference.only_adds and standing != "behind")
        if answers.ticked is not None:
            ticked = difference.key in answers.ticked
        found.append(replace(difference, ticked=ticked))
    return found


def _refuse_if_unsound(found: UpdatePreview, answers: Answers) -> None:
    if answers.seen and answers.seen != found.fingerprint:
        raise Refusal("The character has changed since you opened this. Look it over once more.")
    if unsound := [change for change in found.changes if change.ticked and change.problem]:
        raise Refusal(*(f"{change.field.label}: {change.problem}" for change in unsound))
    if not (found.keys or found.night):
        raise Refusal("Nothing is ticked, so nothing was changed.")


def _write(updater: Updater[Any], update: Update, intent: Intent, keys: set[str]) -> None:
    character, theirs = update.character, updater.theirs
    update.replaced = {key: pair for key, pair in updater.new_values.items() if key in keys}
    if update.replaced:
        new = {key: new for key, (_, new) in update.replaced.items()}
        updater.save_values(character, updater.values_of(updater.ours) | new)
    updater.write_play(update.action, intent, keys)
    if JOURNAL in keys:
        add_to_journal(update, updater.new_journal)
    if PORTRAIT in keys:
        portrait = Portrait(character=character, jpeg=theirs.portrait)
        portrait.crop = theirs.portrait_crop
        portrait.save(force_insert=True)
        update.portrait = portrait.revision


def _not_in_journal(character: Character, texts: Collection[JournalText]) -> list[JournalText]:
    known = {tuple(map(_tidied, row)) for row in journal_known(character)} if texts else set()
    return [j for j in texts if (j.date, _tidied(j.title), _tidied(j.text)) not in known]


def _tidied(value: object) -> object:
    """Reading a file tidies its text, which is no difference."""
    return " ".join(normalize("NFC", value).split()) if isinstance(value, str) else value
