"""These operations pass days of downtime, for one character or for a party, and pay for them."""

from collections.abc import Collection

from django.db import transaction

from characters.engine.play.downtime import Downtime, spend_downtime
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.downtime import party_downtime
from characters.models import Character, LogLine, Party
from characters.operations.acting import Intent, Refusal
from characters.operations.parties.stash import spend
from characters.operations.playing import play
from characters.operations.table import run_gm_action


@transaction.atomic
def take_downtime(
    character: Character, intent: Intent, downtime: Downtime, *, cared_for: bool = False
) -> LogLine:
    line = play(character, intent, lambda r: spend_downtime(r, downtime, cared_for=cared_for))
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
