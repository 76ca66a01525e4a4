"""These queries read what a party's GMs have awarded. The histories are the only record of it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from characters.engine import entries as history
from characters.engine.build import Build
from characters.engine.entries import Entry
from characters.engine.money import format_coin
from characters.engine.preview import Preview, preview
from characters.engine.telling import tell
from characters.engine.words import listed, signed
from characters.models import Action, Character, HistoryEntry, Party
from characters.queries.parties import character_names
from characters.queries.records import records_of
from characters.queries.vouching import entries_by_party

_KINDS = ("award", "coin", "gain", "grant", "adjust")


@dataclass(frozen=True)
class PartyAward:
    """This is one award or exception, to however many characters."""

    key: UUID
    at: datetime
    told: str
    note: str
    # Its places in the history of each that is still in the party.
    places: dict[Character, list[int]]
    undone: bool
    # What the party calls its characters, by id.
    called: Mapping[str, str] = field(default_factory=dict)

    @property
    def names(self) -> str:
        return listed(sorted(self.called.get(c.pk, str(c)) for c in self.places))


def award_keys(party: Party) -> "QuerySet[HistoryEntry, UUID]":
    """Return the latest first, with a key as often as it has entries."""
    return _entries(party).order_by("-pk").values_list("action__key", flat=True)


def party_awards(party: Party, keys: list[UUID]) -> list[PartyAward]:
    # Asked as one query, SQLite would look through every history of the party.
    actions = list(Action.objects.filter(key__in=keys).values_list("pk", flat=True))
    rows = _entries(party).filter(action__in=actions).select_related("action", "character__eda")
    by_key = defaultdict(list)
    for row in rows.order_by("pk"):
        by_key[row.action.key].append(row)
    if not by_key:
        return []
    records = records_of({row.character for found in by_key.values() for row in found})
    builds = {pk: record.build for pk, record in records.items()}
    names = character_names(party)
    return [_party_award(by_key[key], builds, names) for key in keys if key in by_key]


Handout, handout_keys, handouts = PartyAward, award_keys, party_awards


def count_awards(party: Party) -> int:
    """Count all that its GMs have made, including those to characters that are away from it."""
    actions = party.actions.filter(role=Action.Role.GM, entries__do__in=_KINDS)
    return actions.values("key").distinct().count()


def undo_previews(party: Party, award: PartyAward) -> list[tuple[str, Preview]]:
    """Return what undoing it would do to each character, by name. Refusals come first."""
    records, names = records_of(award.places), character_names(party)
    previews = []
    for character, places in award.places.items():
        record = records[character.pk]
        if standing := tuple(filter(record.build.can_undo, places)):
            name = names.get(character.pk, str(character))
            previews.append((name, preview(record, [history.Undo(entries=standing)])))
    return sorted(previews, key=lambda pair: (not pair[1].reasons, pair[0]))


def _entries(party: Party) -> QuerySet[HistoryEntry]:
    return entries_by_party(party).filter(action__role=Action.Role.GM, do__in=_KINDS)


def _party_award(
    rows: list[HistoryEntry], builds: dict[str, Build], names: dict[str, str]
) -> PartyAward:
    places = defaultdict(list)
    for row in rows:
        places[row.character].append(row.place)
    first, build = rows[0], builds[rows[0].character_id]
    told = listed(_told(build, build.entries[place]) for place in places[first.character])
    undone = all(row.place in builds[row.character_id].undone for row in rows)
    return PartyAward(
        first.action.key, first.action.at, told, first.note, dict(places), undone, names
    )


def _told(build: Build, entry: Entry) -> str:
    match entry:
        case history.Award():
            return f"{signed(entry.xp)} XP"
        case history.Coin():
            return ("+" if entry.copper > 0 else "") + format_coin(entry.copper)
    return tell(build, entry).removeprefix("Got ")
