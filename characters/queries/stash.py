"""These queries read a party's stash and its history. Only the transfers are stored."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import cast
from uuid import UUID

from django.db.models import QuerySet
from pydantic import TypeAdapter

from characters.engine.stash.sources import from_other_players
from characters.engine.stash.things import Stack
from characters.engine.stash.transfers import Stash, Transfer, TransferKind
from characters.models import Action, Character, HistoryEntry, Member, Party, StashTransfer
from characters.queries.parties import characters_of, player_names
from rules.packs import pack_revision_of

STACKS = TypeAdapter(tuple[Stack, ...])


@dataclass(frozen=True)
class StashLine:
    """A stash line is one transfer, as the stash's history tells it."""

    key: UUID
    at: datetime
    transfer: Transfer
    told: str
    author_id: int | None
    # What the party calls whoever made it, if they are still a member.
    by: str
    undone: bool

    def may_undo(self, seat: Member, own: Collection[str]) -> bool:
        """`own` are the ids of the member's characters."""
        sides = self.transfer.characters
        is_own = bool(sides) and all(side in own for side in sides)
        is_author = self.author_id == seat.user_id and self.transfer.kind != "loot"
        return seat.is_gm or is_author or is_own


def transfer_of(row: StashTransfer) -> Transfer:
    return Transfer(
        kind=cast(TransferKind, row.kind),
        stacks=STACKS.validate_python(row.stacks),
        copper=row.copper,
        characters=row.characters,
        note=row.note,
    )


def _standing_transfers(party: Party) -> dict[UUID, Transfer]:
    """Return those that have not been undone, by key and oldest first."""
    rows = party.stash_transfers.filter(undone_at=None).order_by("pk")
    return {row.key: transfer_of(row) for row in rows}


def stash_of(party: Party, without: UUID | None = None) -> Stash:
    """Return the stash, or what it would be had one transfer never been made."""
    transfers = (each for key, each in _standing_transfers(party).items() if key != without)
    return Stash(pack_revision_of(party.pk).rulebook(), transfers)


def stash_lines(party: Party, rows: Iterable[StashTransfer]) -> list[StashLine]:
    book, players = pack_revision_of(party.pk).rulebook(), player_names(party)
    return [
        StashLine(
            key=row.key,
            at=row.at,
            transfer=(transfer := transfer_of(row)),
            told=transfer.told(book),
            author_id=row.author_id,
            by=players.get(row.author_id or 0, ""),
            undone=bool(row.undone_at),
        )
        for row in rows
    ]


def own_in_play(seat: Member) -> QuerySet[Character]:
    """Return the characters for whom this member can claim and return."""
    return characters_of(seat.party).filter(owner=seat.user_id).exclude(finished_at=None)


def stash_entries() -> QuerySet[HistoryEntry]:
    """Return the characters' sides of the transfers of every stash that still exists."""
    entries = HistoryEntry.objects.filter(action__role=Action.Role.STASH).exclude(do="undo")
    return entries.exclude(action__party=None)


def stash_sources(party: Party) -> dict[str, dict[int, str]]:
    """Return, by character and place, which other players put in what was taken from the stash.

    The text is empty for the GM's loot, and for what a character put in themselves.
    """
    sources: dict[str, dict[int, str]] = defaultdict(dict)
    if not (transfers := _standing_transfers(party)):
        return sources
    traced = from_other_players(transfers)
    entries = stash_entries().filter(character__party=party, action__party=party)
    for character, place, key, do in entries.values_list("character", "place", "action__key", "do"):
        sources[character][place] = traced.get((key, character, do == "coin"), "")
    return sources
