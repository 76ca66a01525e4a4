"""Seating people at a party."""

import pytest

from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.history import record_entries
from characters.operations.parties.joining import admit
from characters.operations.parties.seats import take_seat
from tests import cast
from tests.web.forms import open_page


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


def tab(client, party, name=""):
    return open_page(client, f"/parties/{party.pk}/{name}{'/' if name else ''}")


def write(character, *entries):
    """As its player."""
    record_entries(fresh(character), Intent(character.owner), entries)


def sheet_of(character):
    return cast.reloaded(character).sheet


def refusal(character, *entries):
    with pytest.raises(Refusal) as refused:
        write(character, *entries)
    return str(refused.value)
