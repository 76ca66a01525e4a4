"""These operations bring a character of any game up to date from a file or a PDF, and undo that."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db import transaction
from django.utils import timezone

from characters.engine.fingerprints import fingerprint
from characters.engine.journal import JournalText
from characters.engine.night import TITLE, Night
from characters.engine.preview import Preview
from characters.files.dossier import BaseBundle
from characters.files.errors import Unreadable
from characters.files.night import (
    ImportAnswers,
    Taken,
    TypedChange,
    goes_back,
    night_of,
    typed_changes,
)
from characters.models import Character, Portrait, Update
from characters.operations.acting import Intent, Refusal, acting_on, refusing
from characters.operations.journal import append_to_journal
from characters.operations.updater import (
    JOURNAL,
    PORTRAIT,
    Bundle,
    FileDifference,
    Updater,
    not_in_journal,
)
from characters.queries.updates import taken_from


@dataclass(frozen=True)
class UpdatePreview:
    """This is what a file would do to a character, or what a PDF's fields would do to a new one."""

    updater: Updater[Any] | None
    differences: list[FileDifference]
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
    kind: type[Updater[Bundle]], character: Character | None, theirs: Bundle, answers: ImportAnswers
) -> UpdatePreview:
    """Compare a file with a character or, without one, with nothing but its own fields."""
    updater = kind(character, theirs) if character else None
    with refusing(Unreadable):
        is_played = bool(typed_changes(kind.reader(theirs, theirs), ImportAnswers()))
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
    answers: ImportAnswers,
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
    added = append_to_journal(update.character, not_in_journal(update.character, texts))
    update.journal = [*update.journal, *(entry.pk for entry in added)]


def _differences(
    updater: Updater[Any], answers: ImportAnswers, *, is_played: bool
) -> list[FileDifference]:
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


def _refuse_if_unsound(found: UpdatePreview, answers: ImportAnswers) -> None:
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
