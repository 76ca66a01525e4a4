"""These operations make a move in play, log it, and undo it."""

import secrets
from collections.abc import Callable

from django.db import transaction

from characters.engine.play.moves import IllegalMove, Move, Report
from characters.engine.record import Record
from characters.engine.state import DEAD
from characters.engine.table.scene import Enemy
from characters.engine.turn.companions import companion_ids
from characters.models import Action, Character, LogLine, Party
from characters.operations.acting import (
    Intent,
    Refusal,
    refuse_repeat,
    refusing,
    touch_party,
)
from characters.operations.ledger import ledger_of
from characters.operations.log_lines import (
    refuse_repeat_in_party,
    take_back_gm_line,
    write_gm_line,
    write_move,
)
from characters.operations.undoing import head_of, undo_whole
from characters.queries.play_log import own_line, read_log
from characters.queries.records import record_of
from characters.queries.successions import has_the_say
from characters.queries.table import scene_of

Decide = Callable[[Record], Move]


def d100() -> int:
    return secrets.randbelow(100) + 1


def play(character: Character, intent: Intent, decide: Decide) -> LogLine:
    """Ask the engine about the character as they are once locked, and write all that it says."""
    with ledger_of(character, intent) as ledger:
        if ledger.character.is_draft:
            raise Refusal(f"{ledger.character} is still a draft. Finish the seven steps first.")
        with refusing(IllegalMove):
            move = decide(ledger.opening)
        party_id, waiting = ledger.character.party_id, False
        if party_id and move.report.leaves_a_hit_waiting:
            scene = scene_of(party_id)
            waiting = bool(scene.fight and scene.all(Enemy))
        return write_move(ledger, intent, move, waiting=waiting)


def refuse_raising(character: Character, intent: Intent) -> None:
    """Refuse a player's change by hand that would raise one whom their party's GM has said dead."""
    is_dead = character.party_id and record_of(character).state[DEAD] > 0
    if is_dead and not has_the_say(intent.user, character):
        raise Refusal(f"{character} is dead. Only reviving, or a GM, can bring them back.")


@transaction.atomic
def undo_move(character: Character, intent: Intent, line_id: int) -> LogLine:
    """Take back all that a move did, to anyone. Its line stays in the log, marked."""
    touch_party(character.party_id)
    refuse_repeat(character, intent)
    party_id = character.party_id
    companions = companion_ids(scene_of(party_id), character.pk) if party_id else []
    if not (line := own_line(character, line_id, companions)):
        raise Refusal("That is not in this character's log.")
    head = head_of(line)
    is_player = intent.role != Action.Role.GM and character.owner_id == intent.user.pk
    is_companions = not head.character_id and head.report.get("enemy") in companions
    is_theirs = head.character_id == character.pk or is_companions
    if is_player and not is_theirs and not line.report.get("healer"):
        raise Refusal("That came with another's action, which they or the GM can undo.")
    (logged,) = read_log([line])
    if logged.says_dead or any(shift.what in ("hp", "damage") for shift in logged.report.shifts):
        refuse_raising(character, intent)
    with refusing(IllegalMove):
        undo_whole(head, intent, asked_of=character)
    line.refresh_from_db()
    return line


def log_for_party(
    party: Party, intent: Intent, report: Report, *, who: str = "GM", secret: bool = False
) -> LogLine:
    """Log a line of the GM's own, which changes no character."""
    with transaction.atomic():
        touch_party(party.pk)
        if not Party.objects.filter(pk=party.pk).exists():
            raise Refusal(f"{party} has been deleted.")
        refuse_repeat_in_party(party.pk, intent)
        return write_gm_line(party.pk, intent, report, who=who, secret=secret)


def undo_for_party(party: Party, line_id: int) -> None:
    with transaction.atomic():
        touch_party(party.pk)
        if not (line := LogLine.objects.filter(party=party, character=None, pk=line_id).first()):
            raise Refusal("That has already been undone.")
        take_back_gm_line(line, by_gm=True)
