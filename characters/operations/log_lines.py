"""These functions write moves and actions as lines of the log, and take single lines back.

Each runs inside an operation's transaction, under the party's lock.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from django.utils import timezone

from characters.engine.choices import NAME_LENGTH
from characters.engine.combat.combats import NOT_AT_TABLE
from characters.engine.combat.commands import Begin, End, as_json
from characters.engine.entries import Undo
from characters.engine.play import pools
from characters.engine.play.moves import IllegalMove, Move, Report
from characters.engine.record import Record
from characters.engine.state import Differences, State
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.scene import Enemy, Pieces, Scene
from characters.models import (
    Action,
    Character,
    HistoryEntry,
    LogLine,
    SceneChange,
    StateChange,
    StoredScene,
)
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.journal import delete_notes_of_night
from characters.operations.ledger import Ledger, ledger_of
from characters.operations.noting_play import note_play
from characters.queries.counters import counters_of
from characters.queries.parties import is_gms_npc, name_in_party
from characters.queries.play_log import REPORT, pool_changes_from, replay_start
from characters.queries.roll_counts import roll_counts
from characters.queries.table import ASKED, PIECES, SCENE, SNAPSHOT, TableSnapshot


def refuse_repeat_in_party(party_id: str, intent: Intent) -> None:
    """Refuse a request that has written a line of the GM's or a creature's already."""
    if LogLine.objects.filter(party=party_id, character=None, key=intent.key).exists():
        raise AlreadyDone


def write_action(
    party_id: str | None,
    characters: Mapping[str, Character],
    table: Table,
    action: GmAction,
    intent: Intent,
) -> LogLine:
    """Write an action's pieces, a line for each of its moves, and last the line that heads them."""
    scene = table.scene.after(action.pieces)
    # With no party there is no table to put a summoned creature on, so it is only told of.
    pieces = dict(action.pieces) if party_id else {}
    if party_id and pieces:
        store_scene(party_id, scene)

    def write(who: str, move: Move, step: Intent, **columns: Any) -> LogLine:
        blow = move.report.blow
        has_use = (blow and blow.target) or (who in characters and scene.fight and scene.all(Enemy))
        columns["waiting"] = bool(party_id and move.report.leaves_a_hit_waiting and has_use)
        if who in characters:
            with ledger_of(characters[who], step) as ledger:
                return write_move(ledger, step, move, **columns)
        piece = (scene.get(int(who)) or table.scene.get(int(who))) if who.isdecimal() else None
        if not party_id or (who and not isinstance(piece, Enemy)):
            raise IllegalMove(NOT_AT_TABLE)
        name = piece.name if isinstance(piece, Enemy) else action.who
        return write_gm_line(party_id, step, move.report, who=name, secret=move.secret, **columns)

    parts = [
        write(who, move, intent.step(str(place)), is_part=action.command is not None)
        for place, (who, move) in enumerate(action.moves)
        if who in characters or move.report.kind != "upkeep"
    ]
    own = action.move or Move(action.report, {}, secret=action.secret)
    head = write(action.actor, own, intent, command=action.command and as_json(action.command))
    if pieces or parts:
        is_edge = party_id and isinstance(action.command, Begin | End) and not action.actor
        write_scene_change(
            head,
            table.scene,
            pieces,
            asked=ASKED.dump_python(_asked(action, own, pieces), mode="json"),
            snapshot=SNAPSHOT.dump_python(TableSnapshot.of(table), mode="json")
            if is_edge
            else None,
        ).moves.set(parts)
    return head


def write_scene_change(line: LogLine, scene: Scene, pieces: Pieces, **columns: Any) -> SceneChange:
    """Record that this line changed these pieces of the scene, so that it can be undone."""
    return SceneChange.objects.create(
        line=line,
        before=PIECES.dump_python({n: scene.get(n) for n in pieces}, mode="json"),
        after=PIECES.dump_python(dict(pieces), mode="json"),
        **columns,
    )


def write_move(ledger: Ledger, intent: Intent, move: Move, **columns: Any) -> LogLine:
    if move.entries:
        ledger.append(*move.entries)
    ledger.move(move.differences)
    is_hidden = ledger.build.is_npc and is_gms_npc(ledger.character)
    line = _write_line(
        intent,
        move.report,
        party_id=None if is_hidden else ledger.character.party_id,
        character=ledger.character,
        action=ledger.action,
        who=name_in_party(ledger.character)[:NAME_LENGTH],
        by_gm=ledger.action.role == Action.Role.GM,
        **columns,
    )
    if line.party_id and line.rolled:
        roll_counts(line.party_id, [ledger.character.pk])[ledger.character.pk].save()
    return line


def write_gm_line(party_id: str, intent: Intent, report: Report, **columns: Any) -> LogLine:
    """Write a line of the GM's or a creature's."""
    return _write_line(intent, report, party_id=party_id, by_gm=True, **columns)


def store_scene(party_id: str, scene: Scene) -> None:
    stored = {"scene": SCENE.dump_python(scene, mode="json")}
    StoredScene.objects.update_or_create(party_id=party_id, defaults=stored)


def take_back_move(character: Character, intent: Intent, line: LogLine) -> None:
    """Leave a character as if the move of this one line had never been made."""
    with ledger_of(character, intent) as ledger:
        if LogLine.objects.filter(pk=line.pk, undone_at__isnull=False).exists():
            raise Refusal("That has already been undone.")
        written = HistoryEntry.objects.filter(action=line.action_id).values_list("place", flat=True)
        if places := sorted(filter(ledger.build.can_undo, written)):
            ledger.append(Undo(entries=tuple(places)))
        _mark_undone(line, by_gm=ledger.action.role == Action.Role.GM, undone_in=ledger.action)
        # The journal is the player's alone, so a GM's undo leaves it be.
        if line.kind == "change" and ledger.character.owner_id == intent.user.pk:
            delete_notes_of_night(line)
        rows = StateChange.objects.filter(action=line.action_id)
        names = {*rows.values_list("counter", flat=True), *dict(line.report.get("assigned", ()))}
        assert line.action_id
        # These go first, since they can change the maximums that the pools are measured by.
        if others := names - {*pools.WITH_THE_POOLS}:
            ledger.move(_without(ledger, line.action_id, others))
        if others != names or line.report["shifts"]:
            ledger.move(_without(ledger, line.action_id, pools.WITH_THE_POOLS))


def take_back_gm_line(line: LogLine, *, by_gm: bool) -> None:
    if LogLine.objects.filter(pk=line.pk, undone_at__isnull=False).exists():
        raise Refusal("That has already been undone.")
    _mark_undone(line, by_gm=by_gm)


def _mark_undone(line: LogLine, *, by_gm: bool, **columns: Any) -> None:
    """A hit that it held waits no longer, and one that it answered waits again."""
    line.undone_at = timezone.now()
    LogLine.objects.filter(pk=line.pk).update(
        undone_at=line.undone_at, undone_by_gm=by_gm, waiting=False, **columns
    )
    hit = line.answers and LogLine.objects.filter(pk=line.answers, undone_at=None).first()
    if hit and REPORT.validate_python(hit.report).leaves_a_hit_waiting:
        LogLine.objects.filter(pk=hit.pk).update(waiting=True)


def _without(ledger: Ledger, action: int, names: Collection[str]) -> Differences:
    """Return what makes these counters as if this action had never been taken."""
    character = ledger.character
    start = replay_start(character, action)
    counters = counters_of([character], before=start)[character.pk]
    before = State({name: total for name, total in counters.items() if name in names})
    is_of_pools = pools.FEAR in names
    max_hp = Record(ledger.build, ledger.state).sheet.vitals.max_hp.value if is_of_pools else 0
    changes = pool_changes_from(character, start, action, names)
    return pools.correction(changes, max_hp, before, names)


def _asked(
    action: GmAction, own: Move, pieces: Collection[int]
) -> dict[int, list[pools.PoolChange]]:
    asked = defaultdict(list)
    for who, move in (*action.moves, (action.actor, own)):
        if who in map(str, pieces):
            shifts, assigned = move.report.shifts, move.report.assigned
            asked[int(who)].append(
                pools.PoolChange(move.differences, shifts, False, False, assigned)
            )
    return asked


def _write_line(intent: Intent, report: Report, **columns: Any) -> LogLine:
    if report.answers:
        LogLine.objects.filter(pk=report.answers).update(waiting=False)
    line = LogLine.objects.create(
        key=intent.key,
        author=intent.user,
        report=REPORT.dump_python(report, mode="json"),
        kind=report.kind,
        rolled=bool(report.throws),
        typed=report.typed,
        fumbled=report.fumbled,
        answers=report.answers,
        request=report.request,
        **columns,
    )
    if line.party_id and not line.secret:
        note_play(line.party_id, by_gm=line.by_gm, rolled=line.rolled)
    return line
