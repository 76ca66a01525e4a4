"""Models have only fields and constraints: `queries` reads them, and `operations` writes them."""

from characters.models.character import Character, EdaCharacter
from characters.models.checkpoints import RollCount, StateCheckpoint
from characters.models.encounter import Encounter
from characters.models.game_session import GameSession
from characters.models.history import Action, HistoryEntry, StateChange
from characters.models.judging import CheckedEntries, GmNote, Verdict
from characters.models.keepsakes import JournalEntry, Portrait
from characters.models.marrow import MarrowCharacter, MarrowGaugeChange, MarrowRoll
from characters.models.party import Member, Party, Reservation
from characters.models.play_log import LogLine
from characters.models.scene import SceneChange, StoredScene
from characters.models.sharing import ShareLink
from characters.models.stash import StashTransfer
from characters.models.succession import Succession
from characters.models.update import Update
from characters.models.upload import Upload

__all__ = [
    "Action",
    "Character",
    "CheckedEntries",
    "EdaCharacter",
    "Encounter",
    "GameSession",
    "GmNote",
    "HistoryEntry",
    "JournalEntry",
    "LogLine",
    "MarrowCharacter",
    "MarrowGaugeChange",
    "MarrowRoll",
    "Member",
    "Party",
    "Portrait",
    "Reservation",
    "RollCount",
    "SceneChange",
    "ShareLink",
    "StashTransfer",
    "StateChange",
    "StateCheckpoint",
    "StoredScene",
    "Succession",
    "Update",
    "Upload",
    "Verdict",
]
