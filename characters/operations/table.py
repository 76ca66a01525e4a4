"""These operations write and undo a GM's actions, and a player's part in the GM's fight."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import TypeVar

from django.db import transaction

from characters.engine.entries import Award
from characters.engine.play.moves import IllegalMove, Move
from characters.engine.record import Record
from characters.engine.table import rounds
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.scene import FIGHT, Fight, Scene
from characters.models import Action, Character, LogLine, Party, SceneChange, StoredScene
from characters.models.keys import new_revision
from characters.operations.acting import AlreadyDone, Intent, Refusal, refusing
from characters.operations.parties.awards import award, undo_award
from characters.operations.parties.locking import running
from characters.operations.playing import Decide, log_for_party, play, undo_for_party, undo_move
from characters.queries.awards import party_awards
from characters.queries.parties import characters_of
from characters.queries.table import (
    PIECES,
    SCENE,
    progress_around,
    progress_of,
    public_state,
    scene_of,
    table_of,
)

Argument = TypeVar("Argument")
Operation = Callable[[Party, Intent, Argument], LogLine]


def _hiding_secret_changes(operation: Operation[Argument]) -> Operation[Argument]:
    """Where players would see no change, put back the revision that their pages watch."""

    @wraps(operation)
    def wrapper(party: Party, intent: Intent, argument: Argument) -> LogLine:
        row = Party.objects.filter(pk=party.pk)
        with transaction.atomic():
            # This takes the party's lock, so nobody else's change is hidden along with ours.
            row.update(secret_revision=new_revision())
            revision, shown = row.values_list("revision", flat=True).first(), public_state(party.pk)
            line = operation(party, intent, argument)
            if line.secret and public_state(party.pk) == shown:
                row.update(revision=revision)
            return line

    return wrapper


@_hiding_secret_changes
def run_gm_action(party: Party, intent: Intent, decide: Callable[[Table], GmAction]) -> LogLine:
    """Ask the engine about the table as it is once locked, and write all that it says."""
    intent = replace(intent, role=Action.Role.GM)
    with running(party, intent) as party, refusing(IllegalMove):
        if party.log.filter(character=None, key=intent.key).exists():
            raise AlreadyDone
        table = table_of(party)
        action = decide(table)
        _store(party, table.scene.after(action.pieces))
        characters = characters_of(party).in_bulk()
        moved = [
            play(characters[character], intent.step(str(place)), _decided(move))
            for place, (character, move) in enumerate(action.moves)
        ]
        line = log_for_party(party, intent, action.report, who=action.who, secret=action.secret)
        before = {piece_id: table.scene.get(piece_id) for piece_id in action.pieces}
        SceneChange.objects.create(
            line=line,
            before=PIECES.dump_python(before, mode="json"),
            after=PIECES.dump_python(dict(action.pieces), mode="json"),
        ).moves.set(moved)
        return line


def award_for_fight(party: Party, intent: Intent, xp: int) -> LogLine:
    """Award XP under the key of the GM's action, by which an undo finds it."""

    def decide(table: Table) -> GmAction:
        earners, fight = rounds.earners(table), table.scene.find(Fight, FIGHT)
        if xp:
            award(party, intent, earners, [Award(xp=xp, note=fight.name or "A fight")])
        return rounds.close(table, xp)

    return run_gm_action(party, intent, decide)


@_hiding_secret_changes
def undo_line(party: Party, intent: Intent, line_id: int) -> LogLine:
    """Undo any line of the party's log, whoever made it."""
    intent = replace(intent, role=Action.Role.GM)
    with running(party, intent) as party, refusing(IllegalMove):
        if not (line := party.log.select_related("character").filter(pk=line_id).first()):
            raise Refusal("That is not in this party's log.")
        if line.character and line.character.party_id != party.pk:
            raise Refusal(f"{line.character} has left the party.")
        if line.character:
            return undo_move(line.character, intent, line.pk)
        undo_for_party(party, line.pk)
        if change := SceneChange.objects.filter(line=line).first():
            _undo_change(party, intent, change)
        if any(not given.undone for given in party_awards(party, [line.key])):
            undo_award(party, intent, line.key)
        return line


def wait_for_rearguard(character: Character, intent: Intent) -> LogLine:
    return play(character, intent, lambda _: progress_around(character).wait(character.pk))


def answer_hit(line_id: int, character: Character, intent: Intent, decide: Decide) -> LogLine:
    """Take an enemy's hit once, even if the player and the GM both go to take it."""

    def answer(record: Record) -> Move:
        progress_around(character).hit(line_id)
        move = decide(record)
        return replace(move, report=replace(move.report, answers=line_id))

    return play(character, intent, answer)


def _undo_change(party: Party, intent: Intent, change: SceneChange) -> None:
    scene = scene_of(party.pk)
    undone = scene.undoing(*map(PIECES.validate_python, (change.before, change.after)))
    lines = list(change.moves.values_list("pk", flat=True))
    if _takes_back_a_round(scene, undone):
        lines += [event.id for event in progress_of(party.pk, scene).initiative_events]
    _store(party, undone)
    present = party.log.filter(character__party=party, character__binned_at=None)
    for line in present.filter(pk__in=lines, undone_at=None).order_by("-pk"):
        if line.character:
            undo_move(line.character, intent.step(str(line.pk)), line.pk)


def _takes_back_a_round(scene: Scene, undone: Scene) -> bool:
    """Undoing a round must undo its initiative too, or that would count for the round before."""
    return bool(scene.fight and (not undone.fight or undone.fight.since != scene.fight.since))


def _decided(move: Move) -> Decide:
    # The party's lock has kept the character as they were when this was decided.
    return lambda _: move


def _store(party: Party, scene: Scene) -> None:
    stored = {"scene": SCENE.dump_python(scene, mode="json")}
    StoredScene.objects.update_or_create(party=party, defaults=stored)


# These names were released, and programs may use them.
make_call = run_gm_action
