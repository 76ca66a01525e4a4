"""This operation stores the journal, portrait and status of an imported or copied character."""

from dataclasses import asdict

from django.utils import timezone

from characters.files.dossier import BaseBundle
from characters.models import Character, JournalEntry, Portrait


def with_journal_and_portrait(character: Character, dossier: BaseBundle) -> Character:
    """Store the journal, portrait and status, in the transaction that made the character."""
    JournalEntry.objects.bulk_create(
        JournalEntry(character=character, place=place, **asdict(journal_text))
        for place, journal_text in enumerate(dossier.journal)
    )
    if dossier.portrait:
        portrait = Portrait(character=character, jpeg=dossier.portrait)
        portrait.crop = dossier.portrait_crop
        portrait.save(force_insert=True)
    if dossier.retired or dossier.binned:
        character.retired_at = timezone.now() if dossier.retired else None
        character.binned_at = timezone.now() if dossier.binned else None
        character.save()
    return character


# These names were released, and programs may use them.
with_keepsakes = with_journal_and_portrait
