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
        reserved = Character.objects.filter(reservations__party=party).order_by("pk")
        absent = [character for character in reserved if not _return(party, character, intent)]
        party.reservations.all().delete()
    return absent


def _return(party: Party, character: Character, intent: Intent) -> bool:
    waiting = party.reservations.filter(character=character, lapsed=False)
    if not waiting.exists():
        return False
    with acting_on(character, intent.step("return"), binned=True) as action:
        # It may have joined another party while this waited for its lock.
        if not (reservation := waiting.first()):
            return False
        JOINING_STEPS[party.game].pack(action.character, party.pk)
        action.character.party = party
        action.character.journal_shared = reservation.journal_shared
    with naming(action.character):
        JOINING_STEPS[party.game].settle(party, action.character, intent)
    return True
