"""These operations set, crop, remove and restore a character's portrait."""

from characters.engine.crop import Crop
from characters.files.errors import Unreadable
from characters.files.portraits import as_portrait
from characters.models import Character, Portrait
from characters.models.keys import new_revision
from characters.operations.acting import Intent, Refusal, acting_on, refusing
from characters.queries.keepsakes import current_portrait


def set_portrait(character: Character, intent: Intent, picture: bytes) -> None:
    with refusing(Unreadable):
        jpeg = as_portrait(picture)
    with acting_on(character, intent) as action:
        Portrait(character=action.character, jpeg=jpeg).save()


def crop_portrait(character: Character, intent: Intent, crop: Crop, seen: str) -> None:
    """Crop the portrait, if `seen` is still its revision."""
    with acting_on(character, intent):
        portrait = current_portrait(character)
        if not portrait or portrait.revision != seen:
            raise Refusal("The portrait was changed elsewhere, so this crop was not saved.")
        portrait.crop, portrait.revision = crop, new_revision()
        portrait.save()


def remove_portrait(character: Character, intent: Intent) -> None:
    with acting_on(character, intent):
        Portrait.objects.filter(character=character).update(removed=True)


def restore_portrait(character: Character, intent: Intent) -> None:
    with acting_on(character, intent):
        Portrait.objects.filter(character=character).update(removed=False)
