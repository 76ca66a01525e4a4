"""These operations write a GM's verdicts and private notes, and keep the review true."""

from dataclasses import replace

from characters.engine import review
from characters.engine.verdicts import snapshot_of
from characters.models import Action, Character, Party
from characters.operations.acting import Intent, Refusal, acting_on
from characters.operations.editing import merge_texts
from characters.operations.parties.locking import running
from characters.queries.keepsakes import portrait_revision
from characters.queries.parties import name_in_party, switches_of
from characters.queries.records import record_of, records_of
from characters.queries.reviews import SNAPSHOT


def judge(
    party: Party,
    character: Character,
    intent: Intent,
    *,
    approved: bool,
    seen: int,
    note: str = "",
    persona_mark: str = "",
) -> None:
    """Give a verdict on the `seen` entries that the GM had before them. Later ones show as changes.

    Given the `persona_mark` that they saw, it refuses to cover words that they have not read.
    """
    intent = replace(intent, role=Action.Role.GM)
    with running(party, intent), acting_on(character, intent) as action:
        character = action.character
        if character.is_draft:
            raise Refusal(f"{name_in_party(character)} is still a draft.")
        record = review.as_of(record_of(character), seen)
        snapshot = snapshot_of(record, portrait_revision(character) or "")
        if persona_mark and persona_mark != snapshot.persona_mark:
            raise Refusal(
                f"{name_in_party(character)} is not approved: their name, player, Course of Life "
                "or portrait changed while you were reading. Look again."
            )
        character.verdicts.create(
            approved=approved,
            entries=len(record.build.entries),
            note=note,
            snapshot=SNAPSHOT.dump_python(snapshot, mode="json"),
        )


def check_entries(party: Party) -> None:
    """Note which sums agree with a locked party's rules. Call it before those rules change.

    Otherwise the review would hold a lowered start or a raised price against the players.
    """
    rules = switches_of(party)
    finished = party.characters.filter(eda__isnull=False).exclude(finished_at=None)
    for character_id, record in records_of(finished.select_related("eda")).items():
        checked, _ = party.checked_entries.get_or_create(character_id=character_id)
        checked.places = sorted({*checked.places, *review.sound_places(record.build, rules)})
        checked.save()


def edit_note(
    party: Party, character: Character | None, intent: Intent, seen: str, typed: str
) -> None:
    with running(party, intent):
        note, _ = party.notes.get_or_create(character=character)
        note.text = merge_texts({"text": note.text}, {"text": seen}, {"text": typed})["text"]
        note.save()
