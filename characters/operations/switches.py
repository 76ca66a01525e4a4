"""Putting an Eda character under other house rules. Nothing that it has is taken away."""

from characters.engine.entries import Switch
from characters.engine.house_rules import switches_for
from characters.models import Action, Character, Party
from characters.operations.acting import Intent, acting_on
from characters.operations.ledger import Ledger
from characters.queries.records import SWITCHES
from rules.switches import Switches


def take_up_party_rules(party: Party, character: Character, intent: Intent) -> None:
    # One in the bin may come back, and must not come back under old rules.
    with acting_on(character, intent.step("rules", Action.Role.GM), binned=True) as action:
        _switch(Ledger(action), SWITCHES.validate_python(party.options), f"The rules of {party}")


def _switch(ledger: Ledger, wanted: Switches, note: str = "") -> None:
    if ledger.character.is_draft:
        ledger.character.eda.options = SWITCHES.dump_python(wanted, mode="json")
        ledger.character.eda.save()
    elif (options := switches_for(ledger.build, wanted)) != ledger.build.switches:
        ledger.append(Switch(options=options, note=note))
