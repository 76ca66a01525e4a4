"""These operations put an Eda character under other house rules. They take nothing away."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from characters.engine.entries import Switch
from characters.engine.house_rules import switches_for
from characters.models import Action, Character, Party
from characters.operations.acting import Intent, Refusal, acting_on
from characters.operations.ledger import Ledger, ledger_of
from characters.queries.parties import switches_of
from characters.queries.records import SWITCHES
from rules.switches import Switches


def take_up_party_rules(party: Party, character: Character, intent: Intent) -> None:
    # One in the bin may come back, and must not come back under old rules.
    with acting_on(character, intent.step("rules", Action.Role.GM), binned=True) as action:
        _switch(Ledger(action), switches_of(party), f"The rules of {party}")


def set_own_switches(character: Character, intent: Intent, changed: Mapping[str, Any]) -> None:
    with ledger_of(character, intent) as ledger:
        if party := ledger.character.party:
            raise Refusal(f"{character} plays by the rules of {party}, which its GM sets.")
        _switch(ledger, replace(ledger.build.switches, **changed))


def _switch(ledger: Ledger, wanted: Switches, note: str = "") -> None:
    if ledger.character.is_draft:
        ledger.character.eda.options = SWITCHES.dump_python(wanted, mode="json")
        ledger.character.eda.save()
    elif (options := switches_for(ledger.build, wanted)) != ledger.build.switches:
        ledger.append(Switch(options=options, note=note))
