"""A character's rows as a Record."""

import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from pydantic import TypeAdapter
from pydantic_core import from_json

from characters.caching import RecentValues
from characters.engine.build import Build
from characters.engine.choices import Choices, Persona
from characters.engine.creation import opening_entries
from characters.engine.entries import ENTRY, Entry
from characters.engine.record import Record
from characters.engine.state import State
from characters.models import Character, HistoryEntry
from characters.queries.counters import counters_of
from eda_site.prepared import prepared
from rules.book import Rulebook
from rules.packs import editions
from rules.switches import Switches

CHOICES = TypeAdapter(Choices)
SWITCHES = TypeAdapter(Switches)
# Two come as text: Django's conversions would take a third of the time of a long history.
_COLUMNS = ("do", Cast("details", TextField()), "paid", "note", "by", Cast("at", TextField()))

_recent: RecentValues[Record] = RecentValues(400)
_last_read: RecentValues[list[Entry]] = RecentValues(400)


def record_of(character: Character) -> Record:
    """Fetch the character with `select_related("eda")`. The Record is shared: never change it."""
    return records_of([character])[character.pk]


def records_of(characters: Iterable[Character]) -> dict[str, Record]:
    books = rulebooks_of(list(characters))
    keys = {c: (c.pk, c.revision, book) for c, book in books.items()}
    found = {c.pk: record for c, key in keys.items() if (record := _recent.get(key))}
    if missing := [character for character in keys if character.pk not in found]:
        histories, states = _histories(missing), counters_of(missing)
        for character in missing:
            entries, counters = histories[character.pk], states[character.pk]
            record = _record(books[character], character, entries, counters)
            found[character.pk] = _recent.keep(keys[character], record)
    return found


def rulebooks_of(characters: list[Character]) -> dict[Character, Rulebook]:
    """The book, the party's pack, which goes by the party's id, and what each one carries."""
    found = editions(character.party_id for character in characters)
    return {c: found[c.party_id].rulebook(json.dumps(c.eda.homebrew)) for c in characters}


def _record(
    book: Rulebook, character: Character, entries: list[Entry], counters: dict[str, int]
) -> Record:
    eda = character.eda
    choices, options = CHOICES.validate_python(eda.choices), SWITCHES.validate_python(eda.options)
    if character.is_draft:
        entries = opening_entries(book, choices, options, dict(eda.basket))
    persona = Persona(name=character.name, player=eda.player, story=eda.story)
    return Record(Build(book, choices, options, entries), State(counters), persona)


def _histories(characters: list[Character]) -> dict[str, list[Entry]]:
    histories: dict[str, list[Entry]] = defaultdict(list)
    if len(characters) == 1 and (history := _continued(characters[0])):
        histories[characters[0].pk] = history
    else:
        for character_id, *row in _rows([c.pk for c in characters]):
            histories[character_id].append(_entry(*row))
    for character in characters:
        _last_read.keep((character.pk, character.created_at), histories[character.pk])
    return histories


def _continued(character: Character) -> list[Entry] | None:
    """A history only grows, so read on from the last entry that was read before.

    After a rollback or a restore that entry is gone, or is another, with another time.
    """
    if not (known := _last_read.get((character.pk, character.created_at))):
        return None
    later = [_entry(*row) for row in _rows_from(character.pk, len(known) - 1)]
    return known[:-1] + later if later[:1] == known[-1:] else None


def _entry(do: str, details: str, paid: int | None, note: str, by: str, at: str | None) -> Entry:
    keys = from_json(details)
    # Both databases give UTC, and only PostgreSQL says so.
    when = datetime.fromisoformat(at.removesuffix("+00") + "Z") if at else None
    keys.update(do=do, note=note, by=by, at=when)
    if paid is not None:
        keys["paid"] = paid
    return ENTRY.validate_python(keys)


@prepared
def _rows(ids: list[str]) -> QuerySet[HistoryEntry, tuple[Any, ...]]:
    rows = HistoryEntry.objects.filter(character__in=ids).order_by("character", "place")
    return rows.values_list("character", *_COLUMNS)


@prepared
def _rows_from(character_id: str, place: int) -> QuerySet[HistoryEntry, tuple[Any, ...]]:
    rows = HistoryEntry.objects.filter(character=character_id, place__gte=place)
    return rows.order_by("place").values_list(*_COLUMNS)
