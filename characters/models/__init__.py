"""Fields and constraints only: `queries` reads these rows, and `operations` writes them."""

from characters.models.character import Character, EdaCharacter
from characters.models.history import Action, HistoryEntry, StateChange
from characters.models.keepsakes import JournalEntry, Portrait
from characters.models.party import Party
from characters.models.upload import Upload

__all__ = [
    "Action",
    "Character",
    "EdaCharacter",
    "HistoryEntry",
    "JournalEntry",
    "Party",
    "Portrait",
    "StateChange",
    "Upload",
]
