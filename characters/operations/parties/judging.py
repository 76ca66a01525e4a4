"""A GM's verdicts and private notes."""

from dataclasses import replace

from characters.models import Action, Character, Party
from characters.operations.acting import Intent, Refusal, acting_on
from characters.operations.editing import merge_texts
from characters.operations.parties.locking import running


def judge(
    party: Party, character: Character, intent: Intent, *, approved: bool, seen: int, note: str = ""
) -> None:
    """It covers the `seen` entries that the GM had before them. Later ones show as changes."""
    intent = replace(intent, role=Action.Role.GM)
    with running(party, intent), acting_on(character, intent) as action:
        if action.character.is_draft:
            raise Refusal(f"{character} is still a draft.")
        seen = min(seen, character.history.count())
        character.verdicts.create(approved=approved, entries=seen, note=note)


def edit_note(
    party: Party, character: Character | None, intent: Intent, seen: str, typed: str
) -> None:
    with running(party, intent):
        note, _ = party.notes.get_or_create(character=character)
        note.text = merge_texts({"text": note.text}, {"text": seen}, {"text": typed})["text"]
        note.save()
