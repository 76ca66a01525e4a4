"""These operations turn a character's read-only link on and off, in any game."""

from characters.models import Character, ShareLink
from characters.operations.acting import Intent, Refusal, acting_on
from eda_site.links import new_secret


def share(character: Character, intent: Intent) -> None:
    """A link that is on stays as it is. One that was turned off never comes back."""
    with acting_on(character, intent) as action:
        if action.character.is_draft:
            raise Refusal(f"Finish {character} before you share them.")
        ShareLink.objects.get_or_create(character=character, defaults={"secret": new_secret()})


def stop_sharing(character: Character, intent: Intent) -> None:
    with acting_on(character, intent, binned=True):
        ShareLink.objects.filter(character=character).delete()
