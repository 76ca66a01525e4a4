"""The lock on a party, under which one's seat is looked at again."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from characters.models import Member, Party
from characters.operations.acting import Intent, Refusal, touch_party


@contextmanager
def locked(party: Party) -> Iterator[Party]:
    with transaction.atomic():
        touch_party(party.pk)
        if not (fresh := Party.objects.filter(pk=party.pk).first()):
            raise Refusal(f"{party} has been deleted.")
        yield fresh


@contextmanager
def seated(party: Party, intent: Intent) -> Iterator[Member]:
    """Lock and reload the party as `seat.party`, for one of its members."""
    with locked(party) as fresh:
        if not (seat := fresh.members.filter(user=intent.user).first()):
            raise Refusal(f"You are no longer in {party}.")
        yield seat


@contextmanager
def running(party: Party, intent: Intent) -> Iterator[Party]:
    """Lock and reload the party, for one of its GMs."""
    with seated(party, intent) as seat:
        if not seat.is_gm:
            raise Refusal(f"Only a GM of {party} can do that.")
        yield seat.party
