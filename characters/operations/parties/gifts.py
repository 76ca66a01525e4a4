"""These operations pass things between characters. Both histories change, or neither does."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from characters.engine.bequests import LEFT_TO
from characters.engine.entries import Coin, Drop, Entry
from characters.engine.giving import received, uses_passed_on
from characters.engine.record import Record
from characters.engine.state import Differences
from characters.models import Action, Character, Party
from characters.operations.acting import Intent, Refusal, acting_on
from characters.operations.carrying import pass_on
from characters.operations.history import record_entries
from characters.operations.ledger import Ledger, ledger_of
from characters.operations.parties.awards import naming
from characters.operations.parties.locking import seated
from characters.queries.parties import GMS_NPC, character_names, characters_of, name_in_party
from characters.queries.records import record_of


@dataclass(frozen=True, kw_only=True)
class Gift:
    """A gift is coin, some units of one possession, or both, for the character with the id `to`."""

    to: str
    copper: int = 0
    item: str = ""
    units: int = 1


def give(party: Party, giver: Character, intent: Intent, gift: Gift) -> Character:
    """Return the receiver."""
    intent = replace(intent, role=Action.Role.GIFT)
    with seated(party, intent):
        present = characters_of(party)
        own = present.filter(pk=giver.pk, owner=intent.user).first()
        receiver = present.filter(~GMS_NPC, pk=gift.to).exclude(pk=giver.pk).first()
        if not own or not receiver:
            raise Refusal(f"A gift passes between two characters who are in play in {party}.")
        pass_on(own, receiver, gift.item)
        given, got, uses = _sides(own, receiver, gift)
        names = character_names(party)
        to, by = f"Given to {names[receiver.pk]}", f"From {names[own.pk]}"
        record_entries(own, intent, [replace(e, note=to) for e in given])
        with naming(receiver):
            record_entries(receiver, intent, [replace(e, note=by) for e in got], uses)
    return receiver


def bequeath(
    dead: Character, receiver: Character, intent: Intent, items: Collection[str], copper: int
) -> None:
    """Pass on all that a dead character has of these possessions, and this coin, in one action."""
    intent = replace(intent, role=Action.Role.GIFT)
    with ledger_of(dead, intent) as ours, acting_on(receiver, intent) as action:
        giver = ours.opening
        gear = [owned for owned in giver.sheet.gear if owned.id in items]
        to, by = LEFT_TO + name_in_party(receiver), f"Left by {name_in_party(dead)}"
        for owned in gear:
            pass_on(ours.character, action.character, owned.id)
        # Their rules are read only now, with any homebrew that has just come.
        theirs = Ledger(action)
        for owned in gear:
            taker = Record(theirs.build, theirs.state)
            gain = replace(received(giver.build, taker.build, owned.id, owned.units), note=by)
            with naming(receiver):
                theirs.append(gain, differences=uses_passed_on(giver, taker, owned.id, gain))
            ours.append(Drop(item=owned.id, units=owned.units, note=to))
        if copper:
            ours.append(Coin(copper=-copper, note=to))
            theirs.append(Coin(copper=copper, note=by))


def _sides(
    giver: Character, receiver: Character, gift: Gift
) -> tuple[list[Entry], list[Entry], Differences]:
    given: list[Entry] = []
    got: list[Entry] = []
    uses: Differences = {}
    if gift.item:
        own, theirs = record_of(giver), record_of(receiver)
        gain = received(own.build, theirs.build, gift.item, gift.units)
        uses = uses_passed_on(own, theirs, gift.item, gain)
        given.append(Drop(item=gift.item, units=gift.units))
        got.append(gain)
    if gift.copper > 0:
        given.append(Coin(copper=-gift.copper))
        got.append(Coin(copper=gift.copper))
    return given, got, uses
