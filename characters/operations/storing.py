"""These operations store a whole Record as a new character: a copy, an import or a quick start."""

from django.db import transaction
from django.utils import timezone

from characters.engine.creation import basket_of, with_opening
from characters.engine.homebrew import owned_homebrew
from characters.engine.record import Record
from characters.files.eda.dossier import CharacterBundle
from characters.models import Action, Character, EdaCharacter
from characters.operations.acting import Intent, creating, write_state
from characters.operations.keepsakes import with_journal_and_portrait
from characters.operations.ledger import write_entries
from characters.queries.records import CHOICES, SWITCHES
from rules.packs import stored_homebrew


def store_record(intent: Intent, record: Record, *, as_draft: bool = False) -> Character:
    """Store the history as it is, faults and all. A draft's purchases become its basket."""
    build, persona = record.build, record.persona
    basket = basket_of(build) if as_draft else {}
    with creating(intent, persona.name) as character:
        EdaCharacter.objects.create(
            character=character,
            choices=CHOICES.dump_python(build.origin, mode="json"),
            options=SWITCHES.dump_python(build.options, mode="json"),
            basket=list(basket.items()),
            homebrew=stored_homebrew(owned_homebrew(record)),
            player=persona.player,
            story=persona.story,
            epitaph=persona.epitaph,
        )
        action = Action.objects.create(character=character, key=intent.key, author=intent.user)
        write_state(action, record.state.counters)
        if not as_draft:
            write_entries(action, with_opening(build))
            character.finished_at = timezone.now()
            character.save()
    return character


@transaction.atomic
def store_bundle(intent: Intent, dossier: CharacterBundle) -> Character:
    return with_journal_and_portrait(
        store_record(intent, dossier.record, as_draft=dossier.is_draft), dossier
    )


# These names were released, and programs may use them.
store_dossier = store_bundle
