"""These queries read a character's rows as a Record, and cache it by revision."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery
from pydantic import TypeAdapter

from characters.caching import RecentValues
from characters.engine.build import Build
from characters.engine.choices import Choices, Persona
from characters.engine.creation import opening_entries
from characters.engine.entries import ENTRY, Entry
from characters.engine.record import Record
from characters.engine.state import State
from characters.models import Character, HistoryEntry
from characters.queries.counters import counters_of
from rules.book import Rulebook
from rules.packs import editions
from rules.switches import Switches

CHOICES = TypeAdapter(Choices)
SWITCHES = TypeAdapter(Switches)

# The cache is measured in history entries, of about 450 bytes each.
CACHE_SIZE = 150_000
# A Record's sheet and talent map take about as much memory as this many entries.
SHEET_SIZE = 300


@dataclass(frozen=True)
class _CachedRecord:
    record: Record
    revision: str
    # This is all that the Build was made from. Most changes in play leave it as it is.
    build_key: tuple[object, ...]


def size_of(cached: _CachedRecord) -> int:
    return SHEET_SIZE + len(cached.record.build.entries)


_cache = RecentValues(CACHE_SIZE, size_of)


def record_of(character: Character) -> Record:
    """Fetch the character with `select_related("eda")`. The Record is shared: never change it."""
    return records_of([character])[character.pk]


def records_of(characters: Iterable[Character]) -> dict[str, Record]:
    """The characters' Records by id, in a fixed number of queries."""
    records, outdated = {}, {}
    for character, book in rulebooks_of(list(characters)).items():
        cached = _cache.get(character.pk)
        if cached and cached.revision == character.revision and cached.record.build.book is book:
            records[character.pk] = cached.record
        else:
            outdated[character] = book
    return records | _read_records(outdated) if outdated else records


def rulebooks_of(characters: list[Character]) -> dict[Character, Rulebook]:
    """Each character's rules: the book, their party's pack and the homebrew that they carry."""
    found = editions(character.party_id for character in characters)
    return {c: found[c.party_id].rulebook(json.dumps(c.eda.homebrew)) for c in characters}


def _read_records(books: dict[Character, Rulebook]) -> dict[str, Record]:
    last_entries, counters = _last_entries(list(books)), counters_of(list(books))
    keys = {c: _build_key(c, book, last_entries.get(c.pk)) for c, book in books.items()}
    builds = {
        character: cached.record.build
        for character, key in keys.items()
        if (cached := _cache.get(character.pk)) and cached.build_key == key
    }
    histories = _histories([character for character in books if character not in builds])
    records = {}
    for character, book in books.items():
        build = builds.get(character) or _build(book, character, histories[character.pk])
        eda = character.eda
        persona = Persona(name=character.name, player=eda.player, story=eda.story)
        records[character.pk] = record = Record(build, State(counters[character.pk]), persona)
        _cache.keep(character.pk, _CachedRecord(record, character.revision, keys[character]))
    return records


def _build_key(character: Character, book: Rulebook, last_entry: object) -> tuple[object, ...]:
    eda = character.eda
    # The JSON is copied as text, because an operation may go on to change it in place.
    return book, character.is_draft, json.dumps([eda.choices, eda.options, eda.basket]), last_entry


def _build(book: Rulebook, character: Character, entries: list[Entry]) -> Build:
    eda = character.eda
    choices, options = CHOICES.validate_python(eda.choices), SWITCHES.validate_python(eda.options)
    if character.is_draft:
        entries = opening_entries(book, choices, options, dict(eda.basket))
    return Build(book, choices, options, entries)


def _last_entries(characters: list[Character]) -> dict[str, list[object]]:
    """A history only grows, so its last entry identifies it.

    The action's time tells that entry from one in the same place that a rollback or a restore lost.
    """
    last = HistoryEntry.objects.filter(character=OuterRef("pk")).order_by("-place").values("pk")[:1]
    wanted = Character.objects.filter(pk__in=[character.pk for character in characters])
    entries = HistoryEntry.objects.filter(pk__in=wanted.values(last=Subquery(last)))
    rows = entries.values_list("character", "place", "action__key", "action__at")
    return {character_id: identity for character_id, *identity in rows}


def _histories(characters: list[Character]) -> dict[str, list[Entry]]:
    histories: dict[str, list[Entry]] = defaultdict(list)
    rows = HistoryEntry.objects.filter(character__in=characters).order_by("character", "place")
    columns = rows.values_list("character", "details", "do", "paid", "note", "by", "at")
    for character_id, details, do, paid, note, by, at in columns:
        details.update(do=do, note=note, by=by, at=at)
        if paid is not None:
            details["paid"] = paid
        histories[character_id].append(ENTRY.validate_python(details))
    return histories
