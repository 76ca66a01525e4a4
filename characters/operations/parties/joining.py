"""These operations bring a character into a party, take it out, and hand it to another player."""

from collections.abc import Callable
from typing import NamedTuple

from characters.models import Character, EdaCharacter, Member, Party, ShareLink
from characters.operations.acting import MOST_CHARACTERS, Intent, Refusal, acting_on, creating
from characters.operations.carrying import pack_for
from characters.operations.parties.locking import running, seated
from characters.operations.succession import inherit
from characters.operations.switches import take_up_party_rules
from eda_site.models import User

MOST_IN_A_PARTY = 60


class JoiningSteps(NamedTuple):
    """A game does `pack` just before a character changes party, and `settle` once it is in one."""

    pack: Callable[[Character, str | None], None] = lambda *_: None
    settle: Callable[[Party, Character, Intent], None] = lambda *_: None


# Marrow has neither homebrew nor house rules.
JOINING_STEPS = {"eda": JoiningSteps(pack_for, take_up_party_rules), "marrow": JoiningSteps()}
Moving, MOVING = JoiningSteps, JOINING_STEPS


def admit(party: Party, character: Character, intent: Intent) -> None:
    """Bring one's own character in. Whatever it breaks of the party's rules, it keeps."""
    with seated(party, intent) as seat:
        party = seat.party
        with acting_on(character, intent.step("admit")) as action:
            _check_admission(party, action.character, intent)
            JOINING_STEPS[party.game].pack(action.character, party.pk)
            action.character.party = party
            # It stops waiting for any party in the bin, and gives up the verdicts kept for that.
            action.character.reservations.update(lapsed=True)
            action.character.verdicts.all().delete()
        JOINING_STEPS[party.game].settle(party, action.character, intent)
        if not action.character.is_draft:
            inherit(action.character, intent)


def release(character: Character, intent: Intent, *, keep_verdicts: bool = False) -> None:
    """The character leaves with all that it has. The caller has locked the party."""
    with acting_on(character, intent.step("release"), binned=True) as action:
        JOINING_STEPS[action.character.game].pack(action.character, None)
        action.character.party, action.character.journal_shared = None, False
        if not keep_verdicts:
            action.character.verdicts.all().delete()


def build_in(party: Party, intent: Intent) -> Character:
    """Start an Eda draft under the party's rules."""
    with seated(party, intent) as seat, creating(intent) as character:
        EdaCharacter.objects.create(character=character, player=seat.name)
        admit(party, character, intent)
    return character


def withdraw(party: Party, character: Character, intent: Intent) -> None:
    """Take a character out, as its owner or as a GM. The player keeps their seat."""
    with seated(party, intent) as seat:
        present = seat.party.characters.filter(pk=character.pk).first()
        if not present:
            raise Refusal(f"{character} has already left {party}.")
        if not seat.is_gm and present.owner_id != seat.user_id:
            raise Refusal(f"{character} is not yours to take out.")
        release(present, intent)


def hand_over(party: Party, character: Character, intent: Intent, member_id: str) -> None:
    """A GM gives away a character of their own, for good."""
    with running(party, intent) as party, acting_on(character, intent) as action:
        handed, to = action.character, party.members.filter(pk=member_id).first()
        if handed.owner_id != intent.user.pk or handed.party_id != party.pk:
            raise Refusal(f"{handed} is not yours to hand over.")
        if not to:
            raise Refusal(f"That player is no longer in {party}.")
        _check_room(to)
        handed.owner_id = to.user_id
        # Who may read it is now for its new owner to say.
        handed.journal_shared = False
        ShareLink.objects.filter(character=handed).delete()
        part = getattr(handed, handed.game)
        part.player = to.name
        part.save(update_fields=["player"])


def share_journal(character: Character, intent: Intent, *, shared: bool) -> None:
    with acting_on(character, intent) as action:
        action.character.journal_shared = shared and bool(action.character.party_id)


def _check_room(receiver: Member) -> None:
    if receiver.user.is_stand_in:
        raise Refusal(
            f"{receiver} is made up, and is deleted with this party. Choose a real player."
        )
    # Waiting here, with the party locked, could deadlock with the deletion of their account.
    users = User.objects.select_for_update(no_key=True, skip_locked=True)
    if not users.filter(pk=receiver.user_id).first():
        raise Refusal(f"{receiver} is saving something just now. Please try again.")
    if receiver.user.characters.count() >= MOST_CHARACTERS:
        raise Refusal(f"{receiver} has {MOST_CHARACTERS} characters, the most that one player can.")


def _check_admission(party: Party, character: Character, intent: Intent) -> None:
    if character.party_id == party.pk:
        raise Refusal(f"{character} is already in {party}.")
    if character.party_id:
        raise Refusal(f"{character} is in {character.party}. Take them out of that party first.")
    if character.owner_id != intent.user.pk or character.game != party.game:
        raise Refusal(f"{character} cannot join {party}.")
    if party.characters.filter(binned_at=None).count() >= MOST_IN_A_PARTY:
        raise Refusal(f"{party} has {MOST_IN_A_PARTY} characters, the most that a party can.")
