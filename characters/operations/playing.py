"""These operations make a move in play, log it, and undo it."""

import secrets
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.utils import timezone

from characters.engine.choices import NAME_LENGTH
from characters.engine.entries import Undo
from characters.engine.play import pools
from characters.engine.play.moves import IllegalMove, Move, Report
from characters.engine.play.tending import undoing
from characters.engine.record import Record
from characters.engine.state import Differences, State
from characters.models import Action, Character, HistoryEntry, LogLine, Party, StateChange
from characters.operations.acting import AlreadyDone, Intent, Refusal, refusing, touch_party
from characters.operations.journal import delete_notes_of_night
from characters.operations.ledger import Ledger, ledger_of
from characters.queries.counters import counters_of
from characters.queries.parties import is_gms_npc, name_in_party
from characters.queries.play_log import REPORT, pool_changes_from, replay_start
from characters.queries.roll_counts import roll_counts

Decide = Callable[[Record], Move]


def d100() -> int:
    return secrets.randbelow(100) + 1


def play(character: Character, intent: Intent, decide: Decide) -> LogLine:
    """Ask the engine about the character as they are once locked, and write all that it says."""
    with ledger_of(character, intent) as ledger:
        if ledger.character.is_draft:
            raise Refusal(f"{character} is still a draft. Finish the seven steps first.")
        with refusing(IllegalMove):
            move = decide(ledger.opening)
        if move.entries:
            ledger.append(*move.entries)
        ledger.move(move.differences)
        is_hidden = ledger.build.is_npc and is_gms_npc(character)
        line = LogLine.objects.create(
            party_id=None if is_hidden else ledger.character.party_id,
            character=ledger.character,
            action=ledger.action,
            who=name_in_party(ledger.character)[:NAME_LENGTH],
            by_gm=ledger.action.role == Action.Role.GM,
            **_columns(intent, move.report),
        )
        if line.party_id:
            roll_counts(line.party_id, [character.pk])[character.pk].save()
        return line


def undo_move(character: Character, intent: Intent, line_id: int) -> LogLine:
    """Take back all that a move did. Its line stays in the log, marked."""
    with ledger_of(character, intent) as ledger:
        line = LogLine.objects.filter(character=character, pk=line_id).first()
        if not line:
            raise Refusal("That is not in this character's log.")
        if line.undone_at:
            raise Refusal("That has already been undone.")
        written = HistoryEntry.objects.filter(action=line.action).values_list("place", flat=True)
        if places := sorted(filter(ledger.build.can_undo, written)):
            ledger.append(Undo(entries=tuple(places)))
        rows = StateChange.objects.filter(action=line.action)
        changes = dict(rows.values_list("counter", "amount"))
        line.undone_at, line.undone_by_gm = timezone.now(), ledger.action.role == Action.Role.GM
        line.undone_in = ledger.action
        line.save(update_fields=["undone_at", "undone_by_gm", "undone_in"])
        # The journal is the player's alone, so a GM's undo leaves it be.
        if line.kind == "change" and ledger.character.owner_id == intent.user.pk:
            delete_notes_of_night(line)
        others = {name: amount for name, amount in changes.items() if name not in pools.COUNTERS}
        # These go first, since they can change the maximums that the pools are measured by.
        ledger.move(undoing(ledger.state, others))
        if line.action_id and (others != changes or line.report["shifts"]):
            ledger.move(_pools_without(ledger, line.action_id))
        return line


def log_for_party(
    party: Party, intent: Intent, report: Report, *, who: str = "GM", secret: bool = False
) -> LogLine:
    """Log a line of the GM's own, which changes no character."""
    with transaction.atomic():
        touch_party(party.pk)
        if not Party.objects.filter(pk=party.pk).exists():
            raise Refusal(f"{party} has been deleted.")
        if LogLine.objects.filter(party=party, character=None, key=intent.key).exists():
            raise AlreadyDone
        columns = _columns(intent, report)
        return LogLine.objects.create(party=party, who=who, by_gm=True, secret=secret, **columns)


def undo_for_party(party: Party, line_id: int) -> None:
    standing = LogLine.objects.filter(party=party, character=None, pk=line_id, undone_at=None)
    with transaction.atomic():
        touch_party(party.pk)
        if not standing.update(undone_at=timezone.now(), undone_by_gm=True):
            raise Refusal("That has already been undone.")


def _pools_without(ledger: Ledger, action: int) -> Differences:
    """Return what makes HP, IP and temporary HP as if this action had never been taken."""
    character = ledger.character
    start = replay_start(character, action)
    counters = counters_of([character], before=start)[character.pk]
    before = State({name: total for name, total in counters.items() if name in pools.COUNTERS})
    max_hp = Record(ledger.build, ledger.state).sheet.vitals.max_hp.value
    return pools.correction(pool_changes_from(character, start, action), max_hp, before)


def _columns(intent: Intent, report: Report) -> dict[str, Any]:
    return {
        "key": intent.key,
        "author": intent.user,
        "report": REPORT.dump_python(report, mode="json"),
        "kind": report.kind,
        "rolled": bool(report.throws),
        "typed": report.typed,
        "fumbled": report.fumbled,
    }
