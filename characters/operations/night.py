"""These operations record an Eda character's night on paper, from the form or from a PDF."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from characters.engine.build import Build
from characters.engine.entries import Entry
from characters.engine.night import Night, night_move
from characters.engine.play.moves import Move
from characters.engine.record import Record
from characters.files.eda.night import journal_texts
from characters.models import Character, Update
from characters.operations.acting import Intent, Refusal, acting_on
from characters.operations.playing import play
from characters.operations.updating import add_to_journal
from characters.queries.vouching import why_player_may_not


@transaction.atomic
def record_night(character: Character, intent: Intent, night: Night) -> Update:
    with acting_on(character, intent) as action:
        update = Update(character=action.character, action=action)
    write_night(update, intent, night)
    update.save()
    return update


def write_night(update: Update, intent: Intent, night: Night) -> None:
    """Write the night as one move, in the transaction that has locked the update's character."""
    character = update.character

    def decide(record: Record) -> Move:
        move = night_move(record, night)
        if reasons := barred_from_each(character, record.build, move.entries):
            raise Refusal(*reasons)
        return move

    add_to_journal(update, journal_texts(night, timezone.localdate()))
    if night.amounts:
        update.line = play(character, intent.step("night"), decide)


def barred_from_each(character: Character, build: Build, entries: Iterable[Entry]) -> list[str]:
    """Ask the party's rules of each entry alone, so that a loss does not excuse a find."""
    reasons = (r for entry in entries for r in why_player_may_not(character, build, [entry]))
    return list(dict.fromkeys(reasons))
