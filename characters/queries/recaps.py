"""These queries read what happened in a game session, and have the engine tell it."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.db.models import Q

from characters.caching import RecentValues
from characters.engine.recap.happenings import Happenings, LoggedMove, WrittenEntry
from characters.engine.recap.telling import Recap, recap
from characters.engine.state import HP_LOST
from characters.engine.table.scene import Clock, Enemy
from characters.models import Character, HistoryEntry, Party, SceneChange, StateChange
from characters.queries.counters import counters_of
from characters.queries.game_sessions import GameSessionSummary
from characters.queries.parties import GMS_NPC, IS_NPC, character_names, characters_of, roster_names
from characters.queries.play_log import REPORT
from characters.queries.records import records_of
from characters.queries.stash import transfer_of
from characters.queries.table import PIECES, scene_of
from rules.packs import pack_revision_of

_Row = TypeVar("_Row")

_cache: RecentValues[Recap] = RecentValues(200)


class _Log(NamedTuple):
    moves: list[tuple[datetime, LoggedMove]]
    first_action: int | None


def recap_of(party: Party, session: GameSessionSummary, *, with_secrets: bool) -> Recap:
    """Return the recap, in a fixed number of queries. The GMs' NPCs are left out of it."""
    log = _log(party, session)
    entries = HistoryEntry.objects.filter(_within(session, "action__at"), action__party=party)
    rows = list(
        entries.order_by("pk").values_list(
            "action__at", "action", "action__key", "action__role", "character", "place"
        )
    )
    acting = {move.character for _, move in log.moves} | {who for *_, who, _ in rows}
    # An NPC who has left the party may have been a secret while in it.
    is_public = ~GMS_NPC & (Q(party=party) | ~IS_NPC)
    known = Character.objects.filter(is_public, pk__in=acting - {None})
    characters = list(known.select_related("eda"))
    records, counters = records_of(characters), counters_of(characters, log.first_action)
    # A character who is finished in the party brings a whole history at once.
    openings = {action for _, action, *_, place in rows if place == 0}
    written = [
        # The XP that the end offers belongs to the session.
        (
            session.started_at if key == session.award_key else at,
            WrittenEntry(key, role, who, records[who].build.entries[place]),
        )
        for at, action, key, role, who, place in rows
        if action not in openings and who in records and place not in records[who].build.undone
    ]
    transfers = party.stash_transfers.filter(_within(session, "at"), undone_at=None).order_by("pk")
    in_play = characters_of(party).filter(~GMS_NPC).exclude(finished_at=None)
    if session.recap_until:
        in_play = in_play.filter(finished_at__lt=session.recap_until)
    successions = list(party.successions.all())
    common = Happenings(
        book=pack_revision_of(party.pk).rulebook(),
        names={c.pk: str(c) for c in characters} | character_names(party),
        records=records,
        hp_lost_before={who: counters[who].get(HP_LOST, 0) for who in records},
        everyone=frozenset(in_play.values_list("pk", flat=True)) & frozenset(roster_names(party)),
        hidden=_hidden(party),
        bequests=frozenset(UUID(key) for each in successions for key in each.keys),
        heirs={each.character_id: each.heir_id for each in successions if each.heir_id},
    )
    moves = [(at, move) for at, move in log.moves if move.character in (None, *records)]
    during, afterwards = (
        replace(common, moves=some_moves, entries=some_entries, transfers=some_transfers)
        for some_moves, some_entries, some_transfers in zip(
            _split(session, moves),
            _split(session, written),
            _split(
                session, [(r.at, transfer_of(r)) for r in transfers if r.key not in common.bequests]
            ),
            strict=True,
        )
    )
    return recap(during, afterwards, with_secrets=with_secrets)


def cached_recap(party: Party, session: GameSessionSummary, names: Hashable) -> Recap:
    """Return the players' recap of a session that has ended. `names` are the party's characters'.

    Once the next has started, only an undo, a name, an heir or a new secret can change it.
    """
    stamp: Hashable = party.revision, party.secret_revision
    if not session.is_latest:
        stamp = (
            party.log.filter(undone_at__isnull=False).count(),
            HistoryEntry.objects.filter(character__party=party, do="undo").count(),
            party.stash_transfers.exclude(undone_at=None).count(),
            _hidden(party),
            frozenset(party.successions.values_list("character", "heir")),
            names,
        )
    if (cached := _cache.get((session, stamp))) is not None:
        return cached
    return _cache.put((session, stamp), recap_of(party, session, with_secrets=False))


def _log(party: Party, session: GameSessionSummary) -> _Log:
    lines = party.log.filter(_within(session, "at"))
    differences: dict[int | None, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    changes = StateChange.objects.filter(action__in=lines.values("action"))
    for action, counter, amount in changes.values_list("action", "counter", "amount"):
        differences[action][counter] += amount
    scenes = SceneChange.objects.filter(line__in=lines.values("pk"))
    pieces = {line: pair for line, *pair in scenes.values_list("line", "before", "after")}
    columns = "pk", "at", "character", "action", "undone_at", "report", "key"
    rows = sorted(lines.values_list(*columns))
    moves = []
    for pk, at, character, action, undone_at, report, key in rows:
        before, after = map(PIECES.validate_python, pieces.get(pk, ({}, {})))
        move = LoggedMove(
            character=character,
            report=REPORT.validate_python(report),
            key=key,
            undone=bool(undone_at),
            differences=differences[action],
            before=before,
            after=after,
        )
        moves.append((at, move))
    return _Log(moves, next((action for _, _, _, action, *_ in rows if action), None))


def _hidden(party: Party) -> frozenset[int]:
    pieces = scene_of(party.pk).pieces
    return frozenset(p.id for p in pieces if isinstance(p, Clock | Enemy) and p.secret)


def _within(session: GameSessionSummary, column: str) -> Q:
    since = Q(**{f"{column}__gte": session.recap_from})
    return since & Q(**{f"{column}__lt": session.recap_until}) if session.recap_until else since


def _split(
    session: GameSessionSummary, rows: list[tuple[datetime, _Row]]
) -> tuple[tuple[_Row, ...], tuple[_Row, ...]]:
    """Return what was done up to the session's end, and what was done after it."""
    end = session.closed_at
    return (
        tuple(row for at, row in rows if not end or at <= end),
        tuple(row for at, row in rows if end and at > end),
    )
