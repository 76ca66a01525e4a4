"""A new character from a whole dossier, as an import or a copy gives it."""

from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from characters.files.dossier import AnyDossier
from characters.files.eda.dossier import Dossier
from characters.models import Character, JournalEntry, Portrait
from characters.operations.acting import Intent
from characters.operations.copies import store_record


@transaction.atomic
def store_dossier(intent: Intent, dossier: Dossier) -> Character:
    return with_keepsakes(store_record(intent, dossier.record, as_draft=dossier.is_draft), dossier)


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
