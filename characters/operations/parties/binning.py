"""These operations move a party to the bin, and bring it back with its characters."""

from django.utils import timezone

from characters.models import Character, Party
from characters.operations.acting import Intent, acting_on
from characters.operations.parties.awards import naming
from characters.operations.parties.joining import JOINING_STEPS, release
from characters.operations.parties.locking import running


def bin_party(party: Party, intent: Intent) -> None:
    """Free its characters to play elsewhere, and reserve each one's place."""
    with running(party, intent, binned=True) as party:
        for character in party.characters.all():
            party.reservations.create(character=character, journal_shared=character.journal_shared)
            release(character, intent, keep_verdicts=True)
        Party.objects.filter(pk=party.pk, binned_at=None).update(binned_at=timezone.now())


def restore_party(party: Party, intent: Intent) -> list[Character]:
    """Bring it back, and return the characters that stay out because they joined another party."""
    with running(party, intent, binned=True) as party:
        Party.objects.filter(pk=party.pk).update(binned_at=None)
        reserved = Character.objects.filter(pk__in=party.reservations.values("character"))
        # Their locks come first, since one of them may be joining another party just now.
        characters = {c.pk: c for c in reserved.select_for_update().order_by("pk")}
        absent = []
        for reservation in party.reservations.order_by("character"):
            character = characters[reservation.character_id]
            if reservation.lapsed:
                absent.append(character)
            else:
                _return(party, character, intent, journal_shared=reservation.journal_shared)
        party.reservations.all().delete()
    return absent


def _return(party: Party, character: Character, intent: Intent, *, journal_shared: bool) -> None:
    with acting_on(character, intent.step("return"), binned=True) as action:
        JOINING_STEPS[party.game].pack(action.character, party.pk)
        action.character.party, action.character.journal_shared = party, journal_shared
    with naming(action.character):
        JOINING_STEPS[party.game].settle(party, action.character, intent)
