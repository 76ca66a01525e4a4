"""Editing the words that no rule judges, without overwriting newer ones."""

from dataclasses import asdict

from characters.engine.choices import Persona
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.ledger import ledger_of


class EditedElsewhere(Refusal):
    """Carries the texts that were saved meanwhile, so that the player can see both."""

    def __init__(self, saved: dict[str, str]) -> None:
        super().__init__(
            "This was changed somewhere else after you opened it. Your text is still here, "
            "with the other version below it. Save again to keep yours."
        )
        self.saved = saved


def merge_texts(
    saved: dict[str, str], seen: dict[str, str], typed: dict[str, str]
) -> dict[str, str]:
    """Take each text that the player changed from what they saw, and leave the others be."""
    edits = {key: text for key, text in typed.items() if text != seen[key]}
    if clashes := {key: saved[key] for key in edits if saved[key] not in (seen[key], edits[key])}:
        raise EditedElsewhere(clashes)
    return saved | edits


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
