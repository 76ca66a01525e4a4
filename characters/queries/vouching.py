"""These queries say which entries a party itself wrote, and which its players may not write."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef, QuerySet

from characters.engine import entries as history
from characters.engine.build import Build
from characters.engine.entries import Entry
from characters.models import Action, Character, HistoryEntry, Party
from characters.queries.stash import stash_entries


def entries_by_party(party: Party) -> QuerySet[HistoryEntry]:
    """Return what this party's GMs wrote, its gifts and its stash, but never a file's word."""
    # A join would let the database start from the party's actions, of which each roll is one.
    actions = party.actions.filter(pk=OuterRef("action")).exclude(role=Action.Role.PLAYER)
    return HistoryEntry.objects.filter(Exists(actions), character__party=party)


def places_by_party(party: Party) -> dict[str, set[int]]:
    places = defaultdict(set)
    for character, place in entries_by_party(party).values_list("character", "place"):
        places[character].add(place)
    return places


def gift_places(party: Party) -> dict[str, set[int]]:
    """Return, by character, the places of both sides of the party's gifts and bequests."""
    places = defaultdict(set)
    gifts = entries_by_party(party).filter(action__role=Action.Role.GIFT)
    for character, place in gifts.values_list("character", "place"):
        places[character].add(place)
    return places


def checked_places(party: Party) -> dict[str, set[int]]:
    """Return, by character, the entries whose sums agreed with the party's rules at the time."""
    places = defaultdict(set)
    for character, checked in party.checked_entries.values_list("character", "places"):
        places[character].update(checked)
    # Whoever is finished inside a party sets out with what it gives on that day.
    starts = HistoryEntry.objects.filter(character__party=party, place=0, action__party=party)
    for character in starts.filter(do="start").values_list("character", flat=True):
        places[character].add(0)
    return places


def why_player_may_not(character: Character, build: Build, entries: Sequence[Entry]) -> list[str]:
    """Say why the owner of a character may not write these entries."""
    undos = (entry for entry in entries if isinstance(entry, history.Undo))
    places = [place for undo in undos for place in undo.entries if build.can_undo(place)]
    reasons = []
    # This holds after leaving the party too, or a thing would be both here and in the stash.
    if places and stash_entries().filter(character=character, place__in=places).exists():
        reasons.append("That went through a party's stash, so it is undone there, on both sides.")
    if not (party := character.party):
        return reasons
    reasons += _undo_reasons(party, character, build, places)
    if any(isinstance(e, history.Grant | history.Adjust | history.Switch) for e in entries):
        reasons.append(f"Only a GM of {party} can do that.")
    if _is_award(entries) and not party.own_awards:
        reasons.append(f"In {party}, the GM records XP, coin and finds. Ask them for it.")
    return reasons


def _undo_reasons(
    party: Party, character: Character, build: Build, places: list[int]
) -> Iterator[str]:
    by_party = entries_by_party(party).filter(character=character, place__in=places)
    roles = set(by_party.values_list("action__role", flat=True))
    if Action.Role.GIFT in roles:
        yield "A gift has two sides, so it cannot be undone. It can be given back."
    if Action.Role.GM in roles or any(isinstance(build.entries[p], history.Switch) for p in places):
        yield f"Only a GM of {party} can undo that."


def _is_award(entries: Sequence[Entry]) -> bool:
    # A customized possession is no find, whether it names its source or follows a Drop of it.
    is_exchange = any(isinstance(entry, history.Drop) for entry in entries)
    return any(
        isinstance(entry, history.Award)
        or (isinstance(entry, history.Coin) and entry.copper > 0)
        or (isinstance(entry, history.Gain) and not (entry.made_from or is_exchange))
        for entry in entries
    )


# These names were released, and programs may use them.
vouched_entries = entries_by_party
vouched_places = places_by_party
beyond_the_player = why_player_may_not
