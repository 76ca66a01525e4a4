"""Making a party, inviting to it and deleting it."""

from django.db import transaction

from characters.models import Member, Party
from characters.operations.acting import AlreadyDone, Intent, Refusal, lock_user
from characters.operations.parties.joining import release
from characters.operations.parties.locking import running
from eda_site.links import new_secret
from eda_site.models import User
from rules.packs import delete_pack

MOST_PARTIES = 100


@transaction.atomic
def found_party(intent: Intent, name: str, gm_name: str, game: str = "eda") -> Party:
    # The founder's row is the lock that a party which does not exist yet cannot be.
    lock_user(intent.user)
    if Party.objects.filter(pk=intent.new_id).exists():
        raise AlreadyDone
    if Member.objects.filter(user=intent.user, is_gm=True).count() >= MOST_PARTIES:
        raise Refusal(f"You run {MOST_PARTIES} parties, the most that one GM can.")
    party = Party.objects.create(pk=intent.new_id, name=name, game=game, invite=new_secret())
    Member.objects.create(party=party, user=intent.user, name=gm_name, is_gm=True)
    return party


def rename_party(party: Party, intent: Intent, name: str) -> None:
    with running(party, intent):
        Party.objects.filter(pk=party.pk).update(name=name)


def open_invite(party: Party, intent: Intent) -> None:
    with running(party, intent):
        Party.objects.filter(pk=party.pk, invite=None).update(invite=new_secret())


def revoke_invite(party: Party, intent: Intent, secret: str) -> None:
    """Only the link that the GM saw, so that an old tab does not revoke a newer one."""
    with running(party, intent) as party:
        if party.invite == secret:
            Party.objects.filter(pk=party.pk).update(invite=None)


def delete_party(party: Party, intent: Intent) -> None:
    """Every character stays with its player. A sample's stand-ins go, and theirs with them."""
    with running(party, intent) as party:
        for character in party.characters.all():
            release(character, intent)
        User.objects.filter(seats__party=party, is_stand_in=True).delete()
        delete_pack(party.pk)
        party.delete()
