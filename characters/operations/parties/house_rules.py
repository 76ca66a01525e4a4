"""This operation changes a party's switches, and with them those of all its characters."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from characters.models import Party
from characters.operations.acting import Intent
from characters.operations.parties.awards import naming
from characters.operations.parties.judging import check_entries
from characters.operations.parties.locking import running
from characters.operations.switches import take_up_party_rules
from characters.queries.parties import switches_of
from characters.queries.records import SWITCHES


def set_house_rules(party: Party, intent: Intent, changed: Mapping[str, Any]) -> None:
    """Set only the switches that the GM moved, so that an old tab sets no other back."""
    with running(party, intent) as party:
        check_entries(party)
        party.options = SWITCHES.dump_python(replace(switches_of(party), **changed), mode="json")
        party.save(update_fields=["options"])
        for character in party.characters.all():
            with naming(character):
                take_up_party_rules(party, character, intent)
