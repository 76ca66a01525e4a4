"""These operations play a command for a player or a GM, and write and undo a GM's actions."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import wraps
from typing import TypeVar

from django.db import transaction

from characters.engine.combat.combats import Combat
from characters.engine.combat.commands import AdjustByHand, Command, TakeHit
from characters.engine.combat.taking_hits import SETTLED
from characters.engine.entries import Award
from characters.engine.play.moves import IllegalMove, Move
from characters.engine.record import Record
from characters.engine.table import rounds
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.fighting import act, combat_of
from characters.models import Action, Character, LogLine, Party, SceneChange
from characters.models.keys import new_revision
from characters.operations.acting import (
    Intent,
    Refusal,
    refuse_repeat,
    refusing,
    touch_party,
)
from characters.operations.log_lines import refuse_repeat_in_party, write_action
from characters.operations.parties.awards import award, undo_award
from characters.operations.parties.locking import running
from characters.operations.playing import Decide, d100, play
from characters.operations.undoing import head_of, undo_whole
from characters.queries.awards import party_awards
from characters.queries.parties import characters_of, is_gms_npc
from characters.queries.table import (
    own_table,
    progress_around,
    progress_of,
    public_state,
    scene_of,
    table_around,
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
            if line.secret and not _has_public_parts(line) and public_state(party.pk) == shown:
                row.update(revision=revision)
            return line

    return wrapper


def _has_public_parts(line: LogLine) -> bool:
    return SceneChange.objects.filter(line=line, moves__secret=False).exists()


@_hiding_secret_changes
def run_gm_action(party: Party, intent: Intent, decide: Callable[[Table], GmAction]) -> LogLine:
    """Ask the engine about the table as it is once locked, and write all that it says."""
    intent = replace(intent, role=Action.Role.GM)
    with running(party, intent) as party, refusing(IllegalMove):
        refuse_repeat_in_party(party.pk, intent)
        table = table_of(party)
        return write_action(party.pk, characters_of(party).in_bulk(), table, decide(table), intent)


def run_gm_command(party: Party, intent: Intent, command: Command) -> LogLine:
    """Play any command on the party's table, for any combatant."""
    return run_gm_action(party, intent, lambda table: act(table, command, d100))


def let_hits_land(party: Party, intent: Intent, hits: Collection[int]) -> None:
    """Land those of these hits that still wait, each with a line of its own."""
    waiting = progress_of(party.pk, scene_of(party.pk)).unsettled
    if not (wanted := [hit for hit in waiting if hit.id in hits]):
        raise Refusal(SETTLED)
    with transaction.atomic():
        for hit in wanted:
            landing = TakeHit(who=hit.blow.target, hit=hit.id)
            run_gm_command(party, intent.step(str(hit.id)), landing)


def run_command(
    character: Character, intent: Intent, command: Command | Callable[[Combat], Command]
) -> LogLine:
    """Play a command from a character's side of the table, in a party or not, and write it whole.

    A function in its place is given the combat as it is once locked.
    """
    with transaction.atomic(), refusing(IllegalMove):
        touch_party(character.party_id)
        locked = Character.objects.select_for_update().filter(pk=character.pk).first()
        if not locked or locked.party_id != character.party_id:
            raise Refusal(f"{character} has been deleted, or has changed party. Try again.")
        refuse_repeat(locked, intent)
        if locked.is_draft:
            raise Refusal(f"{locked} is still a draft. Finish the seven steps first.")
        is_alone = _concerns_nobody_else(locked, command)
        table = own_table(locked) if is_alone else table_around(locked)
        party_id = locked.party_id if not is_alone and _sits_at_its_table(locked, table) else None
        if party_id:
            refuse_repeat_in_party(party_id, intent)
        if callable(command):
            command = command(combat_of(table, locked.pk))
        action = act(table, command, d100, locked.pk)
        others = {action.actor, *dict(action.moves)} & table.records.keys() - {locked.pk}
        characters = {locked.pk: locked, **Character.objects.in_bulk(others)}
        role = Action.Role.PLAYER if locked.owner_id == intent.user.pk else Action.Role.GM
        intent = replace(intent, role=intent.role or role)
        return write_action(party_id, characters, table, action, intent)


def _concerns_nobody_else(character: Character, command: object) -> bool:
    """Outside a fight, a tap on one's own HP or a condition need not read the other sheets."""
    is_own = isinstance(command, AdjustByHand) and command.who == character.pk
    return is_own and not (character.party_id and scene_of(character.party_id).fight)


def _sits_at_its_table(character: Character, table: Table) -> bool:
    """Anyone else has been given a table of their own, which must not be stored as the party's."""
    is_hidden = table.records[character.pk].build.is_npc and is_gms_npc(character)
    return not (character.retired_at or character.binned_at or is_hidden)


def award_for_fight(party: Party, intent: Intent, xp: int) -> LogLine:
    """Award XP under the key of the GM's action, by which an undo finds it."""

    def decide(table: Table) -> GmAction:
        earners, fight = rounds.earners(table), table.scene.ended
        if xp and fight:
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
            refuse_repeat(line.character, intent)
        head = head_of(line)
        undo_whole(head, intent, asked_of=line.character)
        if (
            any(not given.undone for given in party_awards(party, [head.key]))
            and not head.character
        ):
            undo_award(party, intent, head.key)
        head.refresh_from_db()
        return head


def wait_for_rearguard(character: Character, intent: Intent) -> LogLine:
    return play(character, intent, lambda _: progress_around(character).wait(character.pk))


def answer_hit(line_id: int, character: Character, intent: Intent, decide: Decide) -> LogLine:
    """Take an enemy's hit once, even if the player and the GM both go to take it."""

    def answer(record: Record) -> Move:
        progress_around(character).hit(line_id)
        move = decide(record)
        return replace(move, report=replace(move.report, answers=line_id))

    return play(character, intent, answer)


# These names were released, and programs may use them.
make_call = run_gm_action
