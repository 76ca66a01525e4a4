"""A character's portrait and journal."""

from collections.abc import Iterable

from django.db.models import QuerySet

from characters.engine.journal import Jotting
from characters.models import Character, JournalEntry, Portrait


def portrait_of(character: Character) -> bytes | None:
    """A JPEG. The character's revision changes with it."""
    kept = Portrait.objects.filter(character=character, removed=False)
    jpeg = kept.values_list("jpeg", flat=True).first()
    return bytes(jpeg) if jpeg else None


def portrait_revisions(characters: Iterable[Character]) -> dict[str, str]:
    """For those that have a portrait, by id, in one query."""
    portraits = Portrait.objects.filter(character__in=list(characters), removed=False)
    return dict(portraits.values_list("character", "revision"))


def portrait_revision(character: Character) -> str | None:
    return portrait_revisions([character]).get(character.pk)


def has_removed_portrait(character: Character) -> bool:
    return Portrait.objects.filter(character=character, removed=True).exists()


def journal_entries(character: Character) -> QuerySet[JournalEntry]:
    """Oldest first."""
    return JournalEntry.objects.filter(character=character, deleted_at=None)


def journal_of(character: Character) -> tuple[Jotting, ...]:
    rows = journal_entries(character).values("date", "title", "text")
    return tuple(Jotting(**row) for row in rows)
