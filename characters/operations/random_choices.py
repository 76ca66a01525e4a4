"""These operations let the dice make one step's choice in a draft."""

from random import Random

from characters.engine.build import MEMENTO
from characters.engine.quick_start import NothingFits
from characters.engine.random_choices import CHOOSERS, choose_persona, describe_choice
from characters.files.eda.recipes import recipes
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.drafts import drafting


def choose_for_player(character: Character, intent: Intent, part: str, dice: Random) -> str:
    """Choose a lineage, heritage, talent, skills or style alone, and return its name."""
    if part not in CHOOSERS:
        raise Refusal("That cannot be chosen for you. Choose from this page.")
    with drafting(character, intent) as draft:
        memento = draft.choices.memento
        try:
            draft.choices = CHOOSERS[part](draft.build, recipes(), dice)
        except NothingFits:
            raise Refusal("Nothing on offer fits your other choices.") from None
        if draft.choices.memento != memento:
            draft.ready(MEMENTO)
        return describe_choice(draft.build, part)


def roll_persona(character: Character, intent: Intent, dice: Random) -> None:
    with drafting(character, intent) as draft:
        locked, before = draft.ledger.character, draft.ledger.persona
        if (persona := choose_persona(before, recipes(), dice)) == before:
            raise Refusal("The name and story are your own, so they stay. Clear one to roll it.")
        locked.name, locked.eda.story = persona.name, persona.story
