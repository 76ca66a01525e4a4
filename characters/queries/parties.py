"""These queries read a party's characters, their names and its house rules."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Lower

from characters.engine.party import tell_apart
from characters.engine.record import Record
from characters.models import Character, HistoryEntry, Member, Party
from characters.queries.records import SWITCHES, records_of
from rules.packs import PackRevision
from rules.switches import Switches

_BY_NAME = Lower("name"), "created_at", "pk"

_NPCS_START = HistoryEntry.objects.filter(character=OuterRef("pk"), place=0, details__npc=True)
IS_NPC = Exists(_NPCS_START)
# An NPC that a GM of its party owns is hidden from the players, and is not one of their number.
# One that is handed over to a player plays as any of their characters does.
GMS_NPC = Exists(
    _NPCS_START.filter(
        character__owner__seats__party=F("character__party"),
        character__owner__seats__is_gm=True,
    )
)


def characters_of(party: Party) -> QuerySet[Character]:
    """Return those of any game, drafts too, but none that is retired or in the bin."""
    present = party.characters.filter(binned_at=None, retired_at=None)
    return present.select_related("eda").order_by(*_BY_NAME)


class PartyCharacters:
    """These are a party's characters, read once for all that a page asks about them."""

    def __init__(self, party: Party, rules: PackRevision | None = None) -> None:
        self._rules = rules
        seats = list(party.members.values_list("user", "name", "is_gm"))
        gms = {user for user, _, is_gm in seats if is_gm}
        everyone = list(party.characters.select_related("eda").order_by(*_BY_NAME))
        # Most GMs have no character, and then the costly question need not be asked.
        of_gms = [c.pk for c in everyone if c.owner_id in gms]
        npcs = set(Character.objects.filter(IS_NPC, pk__in=of_gms)) if of_gms else set()
        self._everyone = [c for c in everyone if c not in npcs]
        self._in_play = [c for c in self._everyone if not (c.binned_at or c.retired_at)]
        self._npcs = [c for c in everyone if c in npcs and not (c.binned_at or c.retired_at)]
        self.players = {user: name for user, name, _ in seats}

    @property
    def drafts(self) -> list[Character]:
        return [character for character in self._in_play if character.is_draft]

    def named_roster(self) -> dict[Character, Record]:
        return _living(self.with_the_dead())

    def with_the_dead(self) -> dict[Character, Record]:
        finished = [c for c in self._in_play if hasattr(c, "eda") and not c.is_draft]
        records = records_of(finished, self._rules)
        names = _tell_apart(self._everyone, self.players)
        return {c: _renamed(records[c.pk], names[c.pk]) for c in finished}

    def npcs(self) -> dict[Character, Record]:
        records = records_of(self._npcs, self._rules) if self._npcs else {}
        return {npc: records[npc.pk] for npc in self._npcs}


def is_gms_npc(character: Character) -> bool:
    return Character.objects.filter(GMS_NPC, pk=character.pk).exists()


def roster(party: Party) -> dict[Character, Record]:
    """Return the finished Eda characters, by name, without the dead or the GMs' NPCs."""
    return _living(roster_with_the_dead(party))


def roster_with_the_dead(party: Party) -> dict[Character, Record]:
    return _with_records(characters_of(party).filter(~GMS_NPC))


def _living(records: dict[Character, Record]) -> dict[Character, Record]:
    return {character: record for character, record in records.items() if not record.is_dead}


def npcs_of(party: Party) -> dict[Character, Record]:
    """Return the GMs' NPCs, by name."""
    return _with_records(characters_of(party).filter(GMS_NPC))


def _with_records(characters: QuerySet[Character]) -> dict[Character, Record]:
    characters = characters.filter(eda__isnull=False).exclude(finished_at=None)
    records = records_of(characters)
    return {character: records[character.pk] for character in characters}


def named_roster(party: Party) -> dict[Character, Record]:
    """Return the roster with each persona under its name in the party. It is only for showing."""
    return PartyCharacters(party).named_roster()


def _renamed(record: Record, name: str) -> Record:
    if name == record.persona.name:
        return record
    return replace(record, persona=replace(record.persona, name=name))


def drafts_of(party: Party) -> list[Character]:
    return list(characters_of(party).filter(finished_at=None))


def player_names(party: Party) -> dict[int, str]:
    """Return what the party calls each member, by user."""
    return dict(party.members.values_list("user", "name"))


def character_names(party: Party) -> dict[str, str]:
    """Return what the party calls each of its characters, by id, in any game.

    Two of one name are told apart by player. One that is retired or in the bin never changes the
    name of one in play, and a GM's NPC changes nobody's.
    """
    everyone = party.characters.annotate(is_gms_npc=GMS_NPC)
    npcs = {c.pk: str(c) for c in everyone if c.is_gms_npc}
    return npcs | _tell_apart((c for c in everyone if not c.is_gms_npc), player_names(party))


def _tell_apart(characters: Iterable[Character], players: dict[int, str]) -> dict[str, str]:
    everyone = sorted(characters, key=lambda character: (character.created_at, character.pk))
    named = {c.pk: (str(c), players.get(c.owner_id, "")) for c in everyone}
    in_play = {c.pk: named[c.pk] for c in everyone if not (c.binned_at or c.retired_at)}
    return tell_apart(in_play | named) | tell_apart(in_play)


def roster_names(party: Party) -> dict[str, str]:
    """Return the names of the living characters in play, by id and in alphabetical order."""
    names = character_names(party)
    finished = characters_of(party).filter(~GMS_NPC).exclude(finished_at=None)
    records = records_of(character for character in finished if hasattr(character, "eda"))
    living = (c for c in finished if c.pk not in records or not records[c.pk].is_dead)
    return {character.pk: names.get(character.pk, str(character)) for character in living}


def name_in_party(character: Character) -> str:
    """Return what its party calls one character. For several, use `character_names`."""
    name = str(character)
    if not character.party_id:
        return name
    others = Character.objects.filter(party=character.party_id).exclude(pk=character.pk)
    # Nearly always nobody shares the name, which this light query shows.
    if any(str(c).casefold() == name.casefold() for c in others.only("name")) and character.party:
        return character_names(character.party).get(character.pk, name)
    return name


def is_only_gm(seat: Member) -> bool:
    """Say whether nobody else runs the party. A sample's made-up players do not count."""
    gms = seat.party.members.filter(is_gm=True, user__is_stand_in=False)
    return seat.is_gm and not gms.exclude(pk=seat.pk).exists()


def has_stand_ins(party: Party) -> bool:
    """Say whether it has made-up players, as a sample does."""
    return party.members.filter(user__is_stand_in=True).exists()


def switches_of(party: Party) -> Switches:
    return SWITCHES.validate_python(party.options)
