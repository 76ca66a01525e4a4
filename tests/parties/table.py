"""Seating people at a party."""

from characters.models import Character
from characters.operations.acting import Intent
from characters.operations.parties.joining import admit
from characters.operations.parties.seats import take_seat
from tests import cast


def fresh(character):
    return Character.objects.select_related("eda").get(pk=character.pk)


def bring(party, character, name="Player"):
    """Seat the character's owner, and bring the character in."""
    take_seat(party, Intent(character.owner), name)
    admit(party, character, Intent(character.owner))
    character.refresh_from_db()
    return character


def newcomer(party, case="maren", name="Player"):
    """A new player with a worked case, in the party."""
    return bring(party, cast.stored(cast.guest(), cast.case(case)), name)
