"""These operations add, rename, promote and remove a party's members."""

from django.db import transaction

from characters.models import Member, Party
from characters.operations.acting import Intent, Refusal, lock_user
from characters.operations.parties.founding import delete_party
from characters.operations.parties.joining import release
from characters.operations.parties.locking import locked, running, seated
from characters.queries.parties import is_only_gm
from characters.queries.party_contents import PartyContents
from eda_site.links import new_secret
from eda_site.models import User

MOST_MEMBERS = 60


@transaction.atomic
def take_seat(party: Party, intent: Intent, name: str) -> Member:
    """Join a party, given as its invite link found it."""
    lock_user(intent.user)
    with locked(party) as fresh:
        if seat := fresh.members.filter(user=intent.user).first():
            return seat
        if not fresh.invite or fresh.invite != party.invite:
            raise Refusal("That invite has been revoked. Ask the GM for a new one.")
        if fresh.members.count() >= MOST_MEMBERS:
            raise Refusal(f"{party} has {MOST_MEMBERS} members, the most that a party can.")
        return fresh.members.create(user=intent.user, name=name)


def rename_seat(party: Party, intent: Intent, name: str) -> None:
    with seated(party, intent) as seat:
        seat.name = name
        seat.save()


def set_gm(party: Party, intent: Intent, member_id: str, *, is_gm: bool) -> Member:
    with running(party, intent) as party:
        member = _member(party, member_id)
        if not is_gm:
            _keep_a_gm(member)
        member.is_gm = is_gm
        member.save()
    return member


def leave(party: Party, intent: Intent) -> None:
    with seated(party, intent, binned=True) as seat:
        _keep_a_gm(seat)
        _unseat(seat, intent)


def remove(party: Party, intent: Intent, member_id: str) -> Member:
    """Remove a member, and replace the invite link, since they have the old one."""
    with running(party, intent) as party:
        member = _member(party, member_id)
        _keep_a_gm(member)
        _unseat(member, intent)
        Party.objects.filter(pk=party.pk).exclude(invite=None).update(invite=new_secret())
    return member


@transaction.atomic
def leave_all(user: User) -> None:
    """Leave every party, before the account is deleted. One that nobody else runs ends with it."""
    for party in Party.objects.filter(members__user=user).order_by("pk"):
        intent = Intent(user)
        with seated(party, intent, binned=True) as seat:
            if is_only_gm(seat):
                delete_party(party, intent)
            else:
                _unseat(seat, intent)


@transaction.atomic
def bring_seats(guest: User, user: User) -> None:
    """Give a guest's seats to another account, before their characters move to it."""
    for party in Party.objects.filter(members__user=guest).order_by("pk"):
        with seated(party, Intent(guest), binned=True) as seat:
            if other := party.members.filter(user=user).first():
                seat.is_gm |= other.is_gm
                seat.name = other.name
                other.delete()
            seat.user = user
            seat.save()


def _member(party: Party, member_id: str) -> Member:
    if not (member := party.members.filter(pk=member_id).first()):
        raise Refusal(f"That player is no longer in {party}.")
    return member


def _keep_a_gm(leaving: Member) -> None:
    if is_only_gm(leaving):
        raise Refusal("A party needs a GM. Make someone else one first, or delete the party.")


def _unseat(seat: Member, intent: Intent) -> None:
    for character in seat.party.characters.filter(owner=seat.user_id):
        release(character, intent)
    PartyContents(seat.party).verdicts.filter(character__owner=seat.user_id).delete()
    seat.party.reservations.filter(character__owner=seat.user_id).delete()
    seat.delete()
    User.objects.filter(pk=seat.user_id, is_stand_in=True).delete()
