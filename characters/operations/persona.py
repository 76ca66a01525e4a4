"""This operation edits an Eda character's name, player and story."""

from dataclasses import asdict

from characters.engine.choices import Persona
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.editing import merge_texts
from characters.operations.ledger import ledger_of


def edit_persona(character: Character, intent: Intent, seen: Persona, typed: Persona) -> None:
    with ledger_of(character, intent) as ledger:
        persona = Persona(**merge_texts(asdict(ledger.persona), asdict(seen), asdict(typed)))
        locked = ledger.character
        if not persona.name and not locked.is_draft:
            raise Refusal("A finished character needs a name.")
        locked.name, locked.eda.player, locked.eda.story = (
            persona.name,
            persona.player,
            persona.story,
        )
        locked.eda.save()
