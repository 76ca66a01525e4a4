"""Every operation shares these: the row lock, the idempotency key and the refusal."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils import timezone

from characters.models import Action, Character, Party, StateChange, StateCheckpoint
from characters.models.keys import ID_ALPHABET, ID_LENGTH, new_revision
from characters.queries.counters import counters_of
from eda_site.limits import CHARACTERS, spend
from eda_site.models import User

MOST_CHARACTERS = 1000
CHANGES_TO_A_CHECKPOINT = 50


class Refusal(Exception):
    """An operation was refused for something that a player can cause. It carries every reason."""

    def __init__(self, *reasons: str) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons


class AlreadyDone(Refusal):
    """The request's idempotency key has been seen before, so nothing is done again."""

    def __init__(self) -> None:
        super().__init__("That form was sent twice. It counted once.")


class SignedOut(Refusal):
    """The account has been deleted, or joined to another, since the request began."""

    def __init__(self) -> None:
        super().__init__("You were signed out just now, so nothing was saved. Please try again.")


@dataclass(frozen=True)
class Intent:
    """An intent says who makes a request. Its `key` is the request's idempotency key."""

    user: User
    key: UUID = field(default_factory=uuid4)
    # Left out, an owner acts as the player and anyone else as the GM.
    role: Action.Role | None = None
    # Whom limits count it against. The host's own commands have none.
    client: str = ""

    def step(self, name: str, role: Action.Role | None = None) -> "Intent":
        """Return the intent of a further action in this request, with a key of its own."""
        return Intent(self.user, uuid5(self.key, name), role or self.role, self.client)

    @property
    def new_id(self) -> str:
        """Derive the id of what this request creates, so that sending it twice creates one."""
        base = len(ID_ALPHABET)
        return "".join(ID_ALPHABET[self.key.int // base**n % base] for n in range(ID_LENGTH))


@contextmanager
def acting_on(character: Character, intent: Intent, *, binned: bool = False) -> Iterator[Action]:
    """Lock and reload the character as `action.character`, and save it when the block ends."""
    with transaction.atomic():
        # A party is always locked before its characters, so that two writers cannot deadlock.
        touch_party(character.party_id)
        locked = _lock(character)
        if locked.owner_id != intent.user.pk and not User.objects.filter(pk=intent.user.pk):
            raise SignedOut
        refuse_repeat(locked, intent)
        if locked.binned_at and not binned:
            raise Refusal(f"{locked} is in the bin. Restore them first.")
        role = Action.Role.PLAYER if locked.owner_id == intent.user.pk else Action.Role.GM
        parties = {locked.party_id}
        if (intent.role or role) != Action.Role.PLAYER and locked.party_id != character.party_id:
            raise Refusal(f"{locked} has left the party.")
        yield Action.objects.create(
            character=locked,
            key=intent.key,
            author=intent.user,
            role=intent.role or role,
            party_id=locked.party_id,
        )
        locked.revision, locked.changed_at = new_revision(), timezone.now()
        locked.save()
        for party_id in (parties | {locked.party_id}) - {character.party_id}:
            touch_party(party_id)


@contextmanager
def refusing(objection: type[Exception]) -> Iterator[None]:
    """Turn this exception of an engine's into a Refusal."""
    try:
        yield
    except objection as reason:
        raise Refusal(str(reason)) from reason


def touch_party(party_id: str | None) -> None:
    """Lock the party until the transaction ends, and tell its polls that something has changed."""
    if party_id:
        Party.objects.filter(pk=party_id).update(revision=new_revision())


@contextmanager
def creating(intent: Intent, name: str = "", game: str = "eda") -> Iterator[Character]:
    """Make the character `intent.new_id`, to which the block adds its game's part."""
    with transaction.atomic():
        # The owner's row is the lock that a character which does not exist yet cannot be.
        lock_user(intent.user)
        if Character.objects.filter(pk=intent.new_id).exists():
            raise AlreadyDone
        refuse_past_limit(intent.user)
        if intent.client:
            spend(CHARACTERS, intent.client)
        yield Character.objects.create(pk=intent.new_id, owner=intent.user, name=name, game=game)


def refuse_past_limit(user: User, more: int = 1) -> None:
    """Refuse to give the user so many more characters if they have no room for them."""
    room = max(MOST_CHARACTERS - user.characters.count(), 0)
    if more > room > 0:
        most = f"One player can have {MOST_CHARACTERS} characters"
        raise Refusal(f"{most}, so you have room for {room} more, not {more}.")
    if more > room:
        raise Refusal(f"You have {MOST_CHARACTERS} characters, the most that one player can.")


def lock_user(user: User) -> None:
    if not User.objects.select_for_update().filter(pk=user.pk).first():
        raise SignedOut


def refuse_repeat(character: Character, intent: Intent) -> None:
    if Action.objects.filter(character=character, key=intent.key).exists():
        raise AlreadyDone


def write_state(action: Action, differences: Mapping[str, int], **columns: int) -> None:
    StateChange.objects.bulk_create(
        StateChange(
            character=action.character, action=action, counter=counter, amount=amount, **columns
        )
        for counter, amount in differences.items()
        if amount
    )
    if differences:
        _save_checkpoint(action)


def _save_checkpoint(action: Action) -> None:
    character = action.character
    checkpoints = StateCheckpoint.objects.filter(character=character)
    start = checkpoints.order_by("-action_id").values_list("action", flat=True).first() or 0
    if start > action.pk:
        # An action nested in this one made it, and so it lacks what has just been written.
        checkpoints.filter(action__gt=action).delete()
        return
    since = character.state_changes.filter(action__gte=start, action__lt=action)
    if since.count() >= CHANGES_TO_A_CHECKPOINT:
        counters = counters_of([character], before=action.pk)[character.pk]
        checkpoints.create(character=character, action=action, counters=counters)


def _lock(character: Character) -> Character:
    # No join: after waiting for the lock, PostgreSQL rereads only the row that it locks.
    locked = Character.objects.select_for_update().filter(pk=character.pk).first()
    if not locked:
        raise Refusal(f"{character} has been deleted.")
    return locked
