"""These operations pass a night or days of downtime, alone or as a party, and pay for them."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from django.db import transaction

from characters.engine.play.downtime import Downtime, spend_downtime
from characters.engine.play.moves import Move
from characters.engine.record import Record
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.downtime import party_downtime
from characters.engine.table.scene import Scene
from characters.engine.table.summons import days_passed
from characters.models import Character, LogLine, Party
from characters.operations.acting import Intent, Refusal, touch_party
from characters.operations.log_lines import store_scene, write_scene_change
from characters.operations.parties.stash import spend
from characters.operations.playing import Decide, play
from characters.operations.table import run_gm_action
from characters.queries.table import scene_of


@transaction.atomic
def take_rest(character: Character, intent: Intent, decide: Decide, days: int = 1) -> LogLine:
    """Make the move of a rest, whose days pass for what the character has summoned too."""
    touch_party(party_id := character.party_id)
    scene = scene_of(party_id) if party_id else Scene()
    pieces, told = days_passed(scene, days, master=character.pk)

    def rest(record: Record) -> Move:
        move = decide(record)
        return replace(move, report=replace(move.report, lines=move.report.lines + told))

    line = play(character, intent, rest)
    if party_id and pieces and line.party_id == party_id:
        store_scene(party_id, scene.after(pieces))
        write_scene_change(line, scene, pieces)
    return line


@transaction.atomic
def take_downtime(
    character: Character, intent: Intent, downtime: Downtime, *, cared_for: bool = False
) -> LogLine:
    spending = partial(spend_downtime, downtime=downtime, cared_for=cared_for)
    line = take_rest(character, intent, spending, downtime.days)
    _pay(character.party, intent, downtime, 1)
    return line


@transaction.atomic
def take_party_downtime(
    party: Party,
    intent: Intent,
    downtime: Downtime,
    resting: Collection[str],
    cared_for: Collection[str] = (),
) -> LogLine:
    def decide(table: Table) -> GmAction:
        return party_downtime(table, downtime, resting, cared_for)

    head = run_gm_action(party, intent, decide)
    # There is one bill, so nobody's days are undone alone.
    parts = [intent.step(str(place)).key for place in range(len(resting))]
    party.log.filter(key__in=parts).update(is_part=True)
    _pay(party, intent, downtime, len(resting))
    return head


def _pay(party: Party | None, intent: Intent, downtime: Downtime, people: int) -> None:
    """The transfer has the key of the line in the log, by which an undo finds it."""
    if not (downtime.party_pays and downtime.price):
        return
    if not party:
        raise Refusal("There is no party to pay for that.")
    note = f"{downtime.title}, for {people}" if people > 1 else downtime.title
    spend(party, intent, note, copper=downtime.price * people)
