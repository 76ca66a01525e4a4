"""These queries read a character's rows as a Record, and cache it by revision."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Q, Subquery
from pydantic import TypeAdapter

from characters.caching import RecentValues
from characters.engine.build import Build
from characters.engine.choices import Choices, Persona
from characters.engine.creation import opening_entries
from characters.engine.entries import ENTRY, Entry
from characters.engine.record import Record
from characters.engine.state import State
from characters.models import Character, HistoryEntry
from characters.queries.batching import matching_any
from characters.queries.counters import counters_of
from rules.book import Rulebook
from rules.packs import PackRevision, pack_revisions
from rules.switches import Switches

CHOICES = TypeAdapter(Choices)
SWITCHES = TypeAdapter(Switches)

# The cache is measured in history entries, of about 450 bytes each.
CACHE_SIZE = 150_000
# A Record's sheet and talent map take about as much memory as this many entries.
SHEET_SIZE = 300

# A history only grows, so an entry identifies all before it. The key and time of its action tell
# it from one in the same place that a rollback or a restore lost.
_IDENTITY = "place", "action__key", "action__at"
_CONTENT = "details", "do", "paid", "note", "by", "at"
_EntryIdentity = tuple[int, UUID, datetime]
_Builds = dict[Character, tuple[Build, _EntryIdentity | None]]


@dataclass(frozen=True)
class _CachedRecord:
    record: Record
    revision: str
    # The Build was made from these two: all but its history, and where that history ended.
    origin: tuple[object, ...]
    last_entry: _EntryIdentity | None


def size_of(cached: _CachedRecord) -> int:
    return SHEET_SIZE + len(cached.record.build.entries)


_cache = RecentValues(CACHE_SIZE, size_of)


def record_of(character: Character, rules: PackRevision | None = None) -> Record:
    """Fetch the character with `select_related("eda")`. The Record is shared: never change it."""
    return records_of([character], rules)[character.pk]


def records_of(
    characters: Iterable[Character], rules: PackRevision | None = None
) -> dict[str, Record]:
    """Return the characters' Records by id, in a fixed number of queries.

    If all are in one party, a caller that has read the revision of its `rules` can pass that on.
    """
    records, outdated = {}, {}
    for character, book in rulebooks_of(list(characters), rules).items():
        cached = _cache.get(character.pk)
        if cached and cached.revision == character.revision and cached.record.build.book is book:
            records[character.pk] = cached.record
        else:
            outdated[character] = book
    return records | _read_records(outdated) if outdated else records


def rulebooks_of(
    characters: list[Character], rules: PackRevision | None = None
) -> dict[Character, Rulebook]:
    """Return each one's rules: the book, their party's pack and the homebrew that they carry."""
    parties = {character.party_id for character in characters}
    found = dict.fromkeys(parties, rules) if rules else pack_revisions(parties)
    return {c: found[c.party_id].rulebook(json.dumps(c.eda.homebrew)) for c in characters}


def _read_records(books: dict[Character, Rulebook]) -> dict[str, Record]:
    origins = {character: _origin(character, book) for character, book in books.items()}
    reusable = {
        character: cached
        for character, origin in origins.items()
        if (cached := _cache.get(character.pk)) and cached.origin == origin
    }
    builds = _extended_builds(reusable)
    if unread := {c: book for c, book in books.items() if c not in builds}:
        builds |= _new_builds(unread)
    records, counters = {}, counters_of(list(books))
    for character, (build, last_entry) in builds.items():
        eda = character.eda
        persona = Persona(
            name=character.name, player=eda.player, story=eda.story, epitaph=eda.epitaph
        )
        records[character.pk] = record = Record(build, State(counters[character.pk]), persona)
        cached = _CachedRecord(record, character.revision, origins[character], last_entry)
        _cache.put(character.pk, cached)
    return records


def _origin(character: Character, book: Rulebook) -> tuple[object, ...]:
    eda = character.eda
    # The JSON is copied as text, because an operation may go on to change it in place.
    return book, character.is_draft, json.dumps([eda.choices, eda.options, eda.basket])


def _extended_builds(cached: dict[Character, _CachedRecord]) -> _Builds:
    """Add to each cached Build the entries since, if its last entry is still in the history."""
    since = [
        Q(character=character, place__gte=each.last_entry[0])
        for character, each in cached.items()
        if each.last_entry
    ]
    rows = HistoryEntry.objects.values_list("character", *_IDENTITY, *_CONTENT)
    tails = defaultdict(list)
    for character_id, place, key, at, *content in matching_any(rows, since):
        tails[character_id].append(((place, key, at), content))
    builds: _Builds = {}
    for character, each in cached.items():
        build, tail = each.record.build, sorted(tails[character.pk], key=lambda row: row[0])
        if character.is_draft:
            builds[character] = build, None
        elif tail and tail[0][0] == each.last_entry:
            added = [_entry(*content) for _, content in tail[1:]]
            builds[character] = build.after(*added) if added else build, tail[-1][0]
    return builds


def _new_builds(books: dict[Character, Rulebook]) -> _Builds:
    last_entries, histories = _last_entries(list(books)), defaultdict(list)
    rows = HistoryEntry.objects.filter(character__in=books).order_by("character", "place")
    for character_id, place, *content in rows.values_list("character", "place", *_CONTENT):
        # An entry written between the two queries is left for the next reading.
        if (last := last_entries.get(character_id)) and place <= last[0]:
            histories[character_id].append(_entry(*content))
    return {
        c: (_build(book, c, histories[c.pk]), last_entries.get(c.pk)) for c, book in books.items()
    }


def _build(book: Rulebook, character: Character, entries: list[Entry]) -> Build:
    eda = character.eda
    choices, options = CHOICES.validate_python(eda.choices), SWITCHES.validate_python(eda.options)
    if character.is_draft:
        entries = opening_entries(book, choices, options, dict(eda.basket))
    return Build(book, choices, options, entries)


def _last_entries(characters: list[Character]) -> dict[str, _EntryIdentity]:
    last = HistoryEntry.objects.filter(character=OuterRef("pk")).order_by("-place").values("pk")[:1]
    wanted = Character.objects.filter(pk__in=[character.pk for character in characters])
    entries = HistoryEntry.objects.filter(pk__in=wanted.values(last=Subquery(last)))
    rows = entries.values_list("character", *_IDENTITY)
    return {character_id: (place, key, at) for character_id, place, key, at in rows}


def _entry(
    details: dict[str, Any], do: str, paid: int | None, note: str, by: str, at: datetime | None
) -> Entry:
    details.update(do=do, note=note, by=by, at=at)
    if paid is not None:
        details["paid"] = paid
    return ENTRY.validate_python(details)
