"""These operations retire, recall, bin, restore and delete a character of any game."""

from django.db import transaction
from django.utils import timezone

from characters.models import Character
from characters.operations.acting import Intent, Refusal, acting_on


def retire(character: Character, intent: Intent) -> None:
    with acting_on(character, intent) as action:
        action.character.retired_at = action.character.retired_at or timezone.now()


def recall(character: Character, intent: Intent) -> None:
    """Bring a retired character back into play."""
    with acting_on(character, intent) as action:
        action.character.retired_at = None


def move_to_bin(character: Character, intent: Intent) -> None:
    with acting_on(character, intent, binned=True) as action:
        action.character.binned_at = action.character.binned_at or timezone.now()


def restore(character: Character, intent: Intent) -> None:
    with acting_on(character, intent, binned=True) as action:
        action.character.binned_at = None


def delete_for_good(character: Character, intent: Intent) -> None:
    with transaction.atomic():
        with acting_on(character, intent, binned=True) as action:
            if not action.character.binned_at:
                raise Refusal(f"{character} is not in the bin, and has been kept.")
        action.character.delete()
