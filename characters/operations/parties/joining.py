"""Characters coming and going. Every way in is `admit`, and every way out is `release`."""

from collections.abc import Callable
from typing import NamedTuple

from characters.models import Character, EdaCharacter, Party, ShareLink
from characters.operations.acting import Intent, Refusal, acting_on, creating
from characters.operations.carrying import pack_for
from characters.operations.parties.locking import running, seated
from characters.operations.switches import take_up_party_rules

MOST_IN_A_PARTY = 60


class Moving(NamedTuple):
    """What a game does just before a character changes tables, and once they are at a party's."""

    pack: Callable[[Character, str | None], None] = lambda *_: None
    settle: Callable[[Party, Character, Intent], None] = lambda *_: None


# Marrow has neither homebrew nor house rules.
MOVING = {"eda": Moving(pack_for, take_up_party_rules), "marrow": Moving()}


def admit(party: Party, character: Character, intent: Intent) -> None:
    """Bring one's own character in. Whatever it breaks of the party's rules, it keeps."""
    with seated(party, intent) as seat:
        party = seat.party
        with acting_on(character, intent.step("admit")) as action:
            _check_admission(party, action.character, intent)
            MOVING[party.game].pack(action.character, party.pk)
            action.character.party = party
        MOVING[party.game].settle(party, action.character, intent)


def release(character: Character, intent: Intent) -> None:
    """The character leaves with all that it has. The caller has locked the party."""
    with acting_on(character, intent.step("release"), binned=True) as action:
        MOVING[action.character.game].pack(action.character, None)
        action.character.party, action.character.journal_shared = None, False
        action.character.verdicts.all().delete()


def build_in(party: Party, intent: Intent) -> Character:
    """Start an Eda draft under the party's rules."""
    with seated(party, intent) as seat, creating(intent) as character:
        EdaCharacter.objects.create(character=character, player=seat.name)
        admit(party, character, intent)
    return character


def withdraw(party: Party, character: Character, intent: Intent) -> None:
    """By its owner or by a GM. The player keeps their seat."""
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


def _check_admission(party: Party, character: Character, intent: Intent) -> None:
    if character.party_id == party.pk:
        raise Refusal(f"{character} is already in {party}.")
    if character.party_id:
        raise Refusal(f"{character} is in {character.party}. Take them out of that party first.")
    if character.owner_id != intent.user.pk or character.game != party.game:
        raise Refusal(f"{character} cannot join {party}.")
    if party.characters.filter(binned_at=None).count() >= MOST_IN_A_PARTY:
        raise Refusal(f"{party} has {MOST_IN_A_PARTY} characters, the most that a party can.")
