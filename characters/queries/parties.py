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
    characters = characters_of(party).filter(eda__isnull=False).exclude(finished_at=None)
    records = records_of(characters)
    return {character: records[character.pk] for character in characters}


def drafts_of(party: Party) -> list[Character]:
    return list(characters_of(party).filter(finished_at=None))


def player_names(party: Party) -> dict[int, str]:
    """By user."""
    return dict(party.members.values_list("user", "name"))


def has_stand_ins(party: Party) -> bool:
    """As a sample has, for its players."""
    return party.members.filter(user__is_stand_in=True).exists()


def switches_of(party: Party) -> Switches:
    return SWITCHES.validate_python(party.options)
