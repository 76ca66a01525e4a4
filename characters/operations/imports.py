"""New characters from whole dossiers: imports and copies. Neither touches another character."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from uuid import uuid5

from django.db import transaction
from django.utils import timezone

from characters.engine.choices import NAME_LENGTH
from characters.files.dossier import Dossier
from characters.files.exporting import dossier_of
from characters.models import Character, JournalEntry, Portrait
from characters.operations.acting import Intent, Refusal
from characters.operations.copies import store_record

_COPY = " (copy)"


@transaction.atomic
def store_dossier(intent: Intent, dossier: Dossier) -> Character:
    character = store_record(intent, dossier.record, as_draft=dossier.is_draft)
    JournalEntry.objects.bulk_create(
        JournalEntry(character=character, place=place, **asdict(jotting))
        for place, jotting in enumerate(dossier.journal)
    )
    if dossier.portrait:
        Portrait.objects.create(character=character, jpeg=dossier.portrait)
    if dossier.retired:
        character.retired_at = timezone.now()
        character.save()
    return character


@transaction.atomic
def import_dossiers(intent: Intent, dossiers: Mapping[int, Dossier]) -> list[Character]:
    """All or none. They come by their places in the upload, so that each comes in once."""
    if not dossiers:
        raise Refusal("Tick at least one character to import.")
    return [
        store_dossier(replace(intent, key=uuid5(intent.key, str(place))), dossier)
        for place, dossier in dossiers.items()
    ]


def copy_character(character: Character, intent: Intent) -> Character:
    """The copy is in play, and in no party."""
    dossier = dossier_of(character)
    persona = dossier.record.persona
    name = persona.name and persona.name[: NAME_LENGTH - len(_COPY)] + _COPY
    record = replace(dossier.record, persona=replace(persona, name=name))
    return store_dossier(intent, replace(dossier, record=record, retired=False))
