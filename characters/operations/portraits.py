"""Giving a character a face, and taking it away."""

from characters.files.errors import Unreadable
from characters.files.portraits import as_portrait
from characters.models import Character, Portrait
from characters.operations.acting import Intent, acting_on, refusing


def set_portrait(character: Character, intent: Intent, picture: bytes) -> None:
    with refusing(Unreadable):
        jpeg = as_portrait(picture)
    with acting_on(character, intent) as action:
        Portrait(character=action.character, jpeg=jpeg).save()


def remove_portrait(character: Character, intent: Intent) -> None:
    with acting_on(character, intent):
        Portrait.objects.filter(character=character).update(removed=True)


def restore_portrait(character: Character, intent: Intent) -> None:
    with acting_on(character, intent):
        Portrait.objects.filter(character=character).update(removed=False)
