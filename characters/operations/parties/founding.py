"""These operations make a party, manage its invite link, and delete it for good."""

from django.db import transaction

from characters.models import Member, Party
from characters.operations.acting import AlreadyDone, Intent, Refusal, lock_user
from characters.operations.parties.joining import release
from characters.operations.parties.locking import running
from characters.queries.party_contents import PartyContents
from eda_site.links import new_secret
from rules.packs import delete_pack

MOST_PARTIES = 100


@transaction.atomic
def found_party(intent: Intent, name: str, gm_name: str, game: str = "eda") -> Party:
    # The founder's row is the lock that a party which does not exist yet cannot be.
    lock_user(intent.user)
    if Party.objects.filter(pk=intent.new_id).exists():
        raise AlreadyDone
    if Member.objects.filter(user=intent.user, is_gm=True).count() >= MOST_PARTIES:
        raise Refusal(f"You run {MOST_PARTIES} parties, counting the bin: the most allowed.")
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
    """Revoke only the link that the GM saw, so that an old tab does not revoke a newer one."""
    with running(party, intent) as party:
        if party.invite == secret:
            Party.objects.filter(pk=party.pk).update(invite=None)


def delete_party(party: Party, intent: Intent, seen: str | None = None) -> None:
    """Delete it for good. Characters stay with their players, apart from a sample's made-up ones.

    With `seen`, the mark of the contents that the GM read, it must be in the bin and unchanged.
    """
    with running(party, intent, binned=True) as party:
        contents = PartyContents(party)
        if seen is not None and not party.binned_at:
            raise Refusal(f"{party} is not in the bin, and has been kept.")
        if seen is not None and seen != contents.mark:
            raise Refusal(f"{party} has changed since you looked, and has been kept. Look again.")
        contents.verdicts.delete()
        for character in party.characters.all():
            release(character, intent)
        contents.stand_ins.delete()
        delete_pack(party.pk)
        party.delete()
