"""These context managers lock a party, and check the user's seat again under the lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from characters.models import Member, Party
from characters.models.keys import new_revision
from characters.operations.acting import Intent, Refusal, touch_party


@contextmanager
def locked(party: Party, *, binned: bool = False) -> Iterator[Party]:
    """Lock and reload the party. One in the bin is refused, unless `binned` allows it."""
    with transaction.atomic():
        touch_party(party.pk)
        if not (fresh := Party.objects.filter(pk=party.pk).first()):
            raise Refusal(f"{party} has been deleted.")
        if fresh.binned_at and not binned:
            raise Refusal(f"{party} is in the bin. A GM can restore it.")
        yield fresh


@contextmanager
def seated(party: Party, intent: Intent, *, binned: bool = False) -> Iterator[Member]:
    """Lock and reload the party as `seat.party`, for one of its members."""
    with locked(party, binned=binned) as fresh:
        if not (seat := fresh.members.filter(user=intent.user).first()):
            raise Refusal(f"You are no longer in {party}.")
        yield seat


@contextmanager
def running(party: Party, intent: Intent, *, binned: bool = False) -> Iterator[Party]:
    """Lock and reload the party, for one of its GMs."""
    with seated(party, intent, binned=binned) as seat:
        if not seat.is_gm:
            raise Refusal(f"Only a GM of {party} can do that.")
        yield seat.party


@contextmanager
def running_in_secret(party: Party, intent: Intent) -> Iterator[Party]:
    """As `running`, for a change of which only the GMs' pages are told."""
    row = Party.objects.filter(pk=party.pk)
    with transaction.atomic():
        # This takes the party's lock, so nobody else's change is hidden along with ours.
        row.update(secret_revision=new_revision())
        revision = row.values_list("revision", flat=True).first()
        with running(party, intent) as fresh:
            yield fresh
        row.update(revision=revision)
