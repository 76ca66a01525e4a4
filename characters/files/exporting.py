"""Stored characters, gathered for their files."""

from characters.files.dossier import Dossier
from characters.models import Character
from characters.queries.keepsakes import journal_of, portrait_of
from characters.queries.records import record_of


def dossier_of(character: Character, *, journal: bool = True) -> Dossier:
    return Dossier(
        record_of(character),
        journal=journal_of(character) if journal else (),
        portrait=portrait_of(character),
        is_draft=character.is_draft,
        retired=character.retired_at is not None,
    )
