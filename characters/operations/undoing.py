"""This module takes back a whole action: every line of it, its pieces, and what answered it."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils import timezone

from characters.engine.play.pools import PoolChange, replayed_state
from characters.engine.state import State
from characters.engine.table.scene import Enemy, Scene
from characters.models import Action, Character, LogLine, SceneChange, StashTransfer
from characters.operations.acting import Intent, Refusal
from characters.operations.log_lines import store_scene, take_back_gm_line, take_back_move
from characters.queries.table import ASKED, PIECES, progress_of, scene_of


def head_of(line: LogLine) -> LogLine:
    """Return the line of the command that brought this one, or else the line itself.

    A character's part stands alone once they or the command's maker have left the party.
    """
    change = SceneChange.objects.filter(moves=line).first() if line.is_part else None
    if line.is_part and not (change or line.character):
        raise Refusal("Whoever did that has been deleted. Set it by hand.")
    if not (change and _is_at_its_table(line)):
        return line
    head = change.line
    if _is_at_its_table(head) and (line.undone_at or not head.undone_at):
        return head
    if not line.character:
        raise Refusal(f"{head.who} has left the party. Set it by hand.")
    return line


def undo_whole(head: LogLine, intent: Intent, asked_of: Character | None = None) -> None:
    """Undo all that came with a line. The request's own key goes on the character `asked_of`."""
    if head.undone_at:
        raise Refusal("That has already been undone.")
    is_owner = asked_of is not None and asked_of.owner_id == intent.user.pk
    intent = replace(
        intent, role=intent.role or (Action.Role.PLAYER if is_owner else Action.Role.GM)
    )
    change = SceneChange.objects.filter(line=head).first()
    lines = [head, *(change.moves.all() if change else ())]
    if not _is_at_its_table(head):
        change, lines = None, [line for line in lines if line.character_id == head.character_id]
    for answer in _answers(head, lines):
        undo_whole(head_of(answer), intent.step(f"answer {answer.pk}"))
    scene = scene_of(head.party_id) if change and head.party_id else None
    undone = scene
    if change and scene and head.party_id:
        undone = scene.undoing(*map(PIECES.validate_python, (change.before, change.after)))
        undone = _with_states_replayed(undone, scene, head.party_id, change)
        if _takes_back_a_round(scene, undone):
            initiative = progress_of(head.party_id, scene).initiative_events
            lines += LogLine.objects.filter(pk__in=[event.id for event in initiative])
    _take_back(head, lines, intent, asked_of)
    _refund(head)
    if change and undone and head.party_id and change.after:
        store_scene(head.party_id, undone)


def _refund(head: LogLine) -> None:
    """Give the party's purse back what it paid for this downtime."""
    party = head.character.party_id if head.character else head.party_id
    if head.kind == "rest" and party:
        paid = StashTransfer.objects.filter(party=party, key=head.key, undone_at=None)
        paid.update(undone_at=timezone.now())


def _is_at_its_table(line: LogLine) -> bool:
    """Whoever has left a party can undo their own part of what was done there, and no more."""
    return not line.character or line.character.party_id == line.party_id


def _answers(head: LogLine, lines: list[LogLine]) -> Iterator[LogLine]:
    """Yield the standing lines that answer a hit among these, the latest first."""
    hits = [line.pk for line in lines if line.report["damage"] or line.report.get("blow")]
    standing = LogLine.objects.filter(answers__in=hits, party=head.party_id, undone_at=None)
    while hits and _is_at_its_table(head):
        if not (latest := next(filter(_can_be_reached, standing.order_by("-pk")), None)):
            return
        yield latest


def _can_be_reached(line: LogLine) -> bool:
    return _is_at_its_table(line) and not (line.character and line.character.binned_at)


def _take_back(
    head: LogLine, lines: list[LogLine], intent: Intent, asked_of: Character | None
) -> None:
    for line in sorted({line.pk: line for line in lines}.values(), key=lambda line: -line.pk):
        if line != head and (
            line.undone_at or not (_can_be_reached(line) or line.character == head.character)
        ):
            continue
        if not line.character:
            take_back_gm_line(line, by_gm=intent.role == Action.Role.GM)
        elif line.character == asked_of:
            take_back_move(line.character, intent, line)
            asked_of = None
        else:
            take_back_move(line.character, intent.step(str(line.pk)), line)


def _takes_back_a_round(scene: Scene, undone: Scene) -> bool:
    """Undoing a round must undo its initiative too, or that would count for the round before."""
    return bool(scene.fight and (not undone.fight or undone.fight.since != scene.fight.since))


def _with_states_replayed(undone: Scene, scene: Scene, party_id: str, change: SceneChange) -> Scene:
    """Give each creature that the change touched the state that the other changes lead to.

    A deleted character takes their changes with them. So a creature whose past does not add up
    to its state in `scene` is left as `undone` has it, with the plain difference taken back.
    """
    ids = {int(key) for key in change.after if isinstance(undone.get(int(key)), Enemy)}
    replayed = {}
    for each, past in _pasts(party_id, ids).items():
        enemy, now = undone.find(Enemy, each), scene.get(each)
        whole = (move for _, move in past)
        if isinstance(now, Enemy) and replayed_state(whole, now.max_hp) == now.state:
            left = (replace(move, void=move.void or line == change.pk) for line, move in past)
            replayed[each] = enemy.with_state(replayed_state(left, enemy.max_hp))
    return undone.after(replayed)


def _pasts(party_id: str, ids: set[int]) -> dict[int, list[tuple[int, PoolChange]]]:
    """Return each creature's changes since it was put on the table, with their lines, in order."""
    pasts: dict[int, list[tuple[int, PoolChange]]] = {each: [] for each in ids}
    unfinished = set(ids)
    changes = SceneChange.objects.filter(line__party=party_id).order_by("-line_id")
    rows = changes.values_list("pk", "before", "after", "asked", "line__undone_at")
    for line, before, after, asked, undone_at in rows.iterator() if ids else ():
        for key in [key for key in after if int(key) in unfinished]:
            was, became = (_state(PIECES.validate_python({0: p[key]})[0]) for p in (before, after))
            moves = ASKED.validate_python({0: asked[key]})[0] if key in asked else None
            if before[key] and not after[key]:
                continue
            by_hand = [PoolChange(was.change_to(became), (), False, False, _cleared(was, became))]
            made = moves if moves is not None and before[key] else by_hand
            pasts[int(key)][:0] = [(line, replace(move, void=bool(undone_at))) for move in made]
            if not before[key]:
                unfinished.remove(int(key))
        if not unfinished:
            break
    return {each: past for each, past in pasts.items() if each not in unfinished}


def _state(piece: object) -> State:
    return piece.state if isinstance(piece, Enemy) else State()


def _cleared(was: State, became: State) -> tuple[tuple[str, int], ...]:
    return tuple((name, 0) for name in was.counters if not became[name] and ":" in name)
