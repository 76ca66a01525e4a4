"""What comes with an imported or copied character of any game."""

from dataclasses import asdict

from django.utils import timezone

from characters.files.dossier import AnyDossier
from characters.models import Character, JournalEntry, Portrait


def with_keepsakes(character: Character, dossier: AnyDossier) -> Character:
    """Add what a character of any game keeps, in the transaction that made it."""
    JournalEntry.objects.bulk_create(
        JournalEntry(character=character, place=place, **asdict(jotting))
        for place, jotting in enumerate(dossier.journal)
    )
    if dossier.portrait:
        Portrait.objects.create(character=character, jpeg=dossier.portrait)
    if dossier.retired or dossier.binned:
        character.retired_at = timezone.now() if dossier.retired else None
        character.binned_at = timezone.now() if dossier.binned else None
        character.save()
    return character
