"""These operations add, edit, delete and restore the entries of a character's journal."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db.models import Count, Max, Sum
from django.db.models.functions import Length
from django.utils import timezone

from characters.engine.journal import JOURNAL_LENGTH, MOST_JOURNAL_ENTRIES, JournalText
from characters.engine.night import TITLE
from characters.models import Character, JournalEntry, LogLine, Update
from characters.operations.acting import Intent, Refusal, acting_on
from characters.operations.editing import merge_texts
from characters.queries.keepsakes import journal_entries


def add_journal_entry(character: Character, intent: Intent, jotting: JournalText) -> JournalEntry:
    with acting_on(character, intent):
        return append_to_journal(character, [jotting])[0]


def append_to_journal(character: Character, texts: Sequence[JournalText]) -> list[JournalEntry]:
    """Call this on a locked character."""
    if not texts:
        return []
    last = character.journal.aggregate(place=Max("place", default=-1))["place"]
    entries = JournalEntry.objects.bulk_create(
        JournalEntry(character=character, place=place, **asdict(text))
        for place, text in enumerate(texts, last + 1)
    )
    _check_room(character)
    return entries


def edit_journal_entry(
    character: Character, intent: Intent, entry_id: str, seen: JournalText, typed: JournalText
) -> None:
    """An entry that was deleted meanwhile comes back, since its writer still wants it."""
    with acting_on(character, intent):
        entry = _entry(character, entry_id)
        merged = merge_texts(_texts(entry), _texts(seen), _texts(typed))
        character.journal.filter(pk=entry_id).update(deleted_at=None, **merged)
        _check_room(character)


def delete_journal_entry(character: Character, intent: Intent, entry_id: str) -> None:
    with acting_on(character, intent):
        entry = _entry(character, entry_id)
        entry.deleted_at = timezone.now()
        entry.save()


def delete_notes_of_night(line: LogLine) -> None:
    """Call this on a locked character. What a file's own journal brought along stays."""
    if update := Update.objects.filter(line=line).first():
        added = JournalEntry.objects.filter(pk__in=update.journal, deleted_at=None)
        added.filter(title=TITLE, date=timezone.localdate(line.at)).update(
            deleted_at=line.undone_at
        )


def restore_journal_entry(character: Character, intent: Intent, entry_id: str) -> None:
    with acting_on(character, intent):
        entry = _entry(character, entry_id)
        entry.deleted_at = None
        entry.save()
        _check_room(character)


def _entry(character: Character, entry_id: str) -> JournalEntry:
    if not (entry := character.journal.filter(pk=entry_id).first()):
        raise Refusal("That entry is not in this journal.")
    return entry


def _texts(entry: JournalText | JournalEntry) -> dict[str, str]:
    return {"date": entry.date.isoformat(), "title": entry.title, "text": entry.text}


def _check_room(character: Character) -> None:
    """Refuse an overfull journal. Call this after the write, which the refusal rolls back."""
    held = journal_entries(character).aggregate(
        entries=Count("pk"), letters=Sum(Length("text"), default=0)
    )
    if held["entries"] > MOST_JOURNAL_ENTRIES or held["letters"] > JOURNAL_LENGTH:
        raise Refusal(
            f"A journal holds at most {MOST_JOURNAL_ENTRIES:,} entries and {JOURNAL_LENGTH:,} "
            "letters. Export the character to keep the old ones, then delete some."
        )


# These names were released, and programs may use them.
add_jotting = add_journal_entry
edit_jotting = edit_journal_entry
delete_jotting = delete_journal_entry
restore_jotting = restore_journal_entry
