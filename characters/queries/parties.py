"""A party's characters."""

from django.db.models import QuerySet
from django.db.models.functions import Lower

from characters.engine.record import Record
from characters.models import Character, Party
from characters.queries.records import SWITCHES, records_of
from rules.switches import Switches


def characters_of(party: Party) -> QuerySet[Character]:
    """In any game: drafts too, but none that is retired or in the bin."""
    present = party.characters.filter(binned_at=None, retired_at=None)
    return present.select_related("eda").order_by(Lower("name"), "pk")


def roster(party: Party) -> dict[Character, Record]:
    """The finished Eda characters, by name."""
    characters = list(characters_of(party).filter(eda__isnull=False).exclude(finished_at=None))
    records = records_of(characters)
    return {character: records[character.pk] for character in characters}


def switches_of(party: Party) -> Switches:
    return SWITCHES.validate_python(party.options)
