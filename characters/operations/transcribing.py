"""This operation stores a character that was worked out from paper, perhaps in a party."""

from characters.files.eda.dossier import CharacterBundle
from characters.models import Character, Party
from characters.operations.acting import Intent, Refusal
from characters.operations.parties.joining import admit
from characters.operations.parties.locking import seated
from characters.operations.storing import store_bundle


def store_transcribed(intent: Intent, bundle: CharacterBundle, party: Party | None) -> Character:
    if not party:
        return store_bundle(intent, bundle)
    with seated(party, intent) as seat:
        if bundle.record.build.is_npc and not seat.is_gm:
            raise Refusal(f"Only a GM of {party} can make an NPC for it.")
        character = store_bundle(intent, bundle)
        admit(party, character, intent)
    return character
