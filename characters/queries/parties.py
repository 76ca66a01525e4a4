"""A party's characters."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.db.models import QuerySet
from django.db.models.functions import Lower

from characters.caching import RecentValues
from characters.engine.record import Record
from characters.models import Character, Member, Party
from characters.queries.records import SWITCHES, records_of
from eda_site.prepared import prepared
from rules.packs import edition_of
from rules.switches import Switches

Value = TypeVar("Value")


def once_a_revision(read: Callable[[Party], Value]) -> Callable[[Party], Value]:
    """Every device at a table asks for the same thing after a change, so read it for the first.

    For pages only: an operation changes the revision before it writes the rest.
    """
    recent: RecentValues[Value] = RecentValues(100)

    @wraps(read)
    def shared(party: Party) -> Value:
        key = party.pk, party.revision, party.secret_revision, edition_of(party.pk)
        known = recent.get(key)
        return recent.keep(key, read(party)) if known is None else known

    return shared


def characters_of(party: Party) -> QuerySet[Character]:
    """In any game: drafts too, but none that is retired or in the bin."""
    return _present(party.characters.all())


def roster(party: Party) -> dict[Character, Record]:
    """The finished Eda characters, by name."""
    characters = _finished(party.pk)
    for character in characters:
        character.party = party
    records = records_of(characters)
    return {character: records[character.pk] for character in characters}


def drafts_of(party: Party) -> list[Character]:
    return _drafts(party.pk)


def player_names(party: Party) -> dict[int, str]:
    """By user."""
    return dict(_names(party.pk))


def has_stand_ins(party: Party) -> bool:
    """As a sample has, for its players."""
    return party.members.filter(user__is_stand_in=True).exists()


def switches_of(party: Party) -> Switches:
    return SWITCHES.validate_python(party.options)


def _present(characters: QuerySet[Character]) -> QuerySet[Character]:
    present = characters.filter(binned_at=None, retired_at=None)
    return present.select_related("eda").order_by(Lower("name"), "pk")


@prepared
def _finished(party_id: str) -> QuerySet[Character]:
    finished = Character.objects.filter(party=party_id, eda__isnull=False).exclude(finished_at=None)
    return _present(finished)


@prepared
def _drafts(party_id: str) -> QuerySet[Character]:
    return _present(Character.objects.filter(party=party_id, finished_at=None))


@prepared
def _names(party_id: str) -> QuerySet[Member, tuple[int, str]]:
    return Member.objects.filter(party=party_id).values_list("user", "name")
