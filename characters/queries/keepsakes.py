"""These queries read a character's portrait and journal."""

from collections.abc import Iterable

from django.db.models import QuerySet

from characters.engine.crop import DEFAULT_CROP, Crop
from characters.engine.journal import JournalText
from characters.models import Character, JournalEntry, Portrait


def current_portrait(character: Character) -> Portrait | None:
    return Portrait.objects.filter(character=character, removed=False).first()


def portrait_and_crop(character: Character) -> tuple[bytes | None, Crop]:
    """Return the whole JPEG and its crop. The character's revision changes with either."""
    portrait = current_portrait(character)
    return (bytes(portrait.jpeg), portrait.crop) if portrait else (None, DEFAULT_CROP)


def portrait_of(character: Character) -> bytes | None:
    return portrait_and_crop(character)[0]


def portrait_revisions(characters: Iterable[Character]) -> dict[str, str]:
    """Return the revision of each one's portrait by character id, in one query."""
    portraits = Portrait.objects.filter(character__in=list(characters), removed=False)
    return dict(portraits.values_list("character", "revision"))


def portrait_revision(character: Character) -> str | None:
    return portrait_revisions([character]).get(character.pk)


def has_removed_portrait(character: Character) -> bool:
    return Portrait.objects.filter(character=character, removed=True).exists()


def journal_entries(character: Character) -> QuerySet[JournalEntry]:
    """Return the journal's entries that are not deleted, oldest first."""
    return JournalEntry.objects.filter(character=character, deleted_at=None)


def journal_of(character: Character) -> tuple[JournalText, ...]:
    rows = journal_entries(character).values("date", "title", "text")
    return tuple(JournalText(**row) for row in rows)
