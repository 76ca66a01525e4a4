"""These operations start and end a game session, undo either, and add to its recap."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.utils import timezone

from characters.engine.entries import Award
from characters.models import GameSession, Party
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.editing import merge_texts
from characters.operations.parties.awards import award
from characters.operations.parties.locking import running
from characters.queries.awards import PartyAward
from characters.queries.game_sessions import GameSessionSummary, game_sessions_of, standing_award


def start_game_session(party: Party, intent: Intent) -> GameSessionSummary:
    with running(party, intent):
        sessions = game_sessions_of(party)
        if any(session.pk == intent.new_id for session in sessions):
            raise AlreadyDone
        if sessions and not sessions[0].end:
            raise Refusal(f"{sessions[0].title} is under way already.")
        now = timezone.now()
        party.game_sessions.create(
            pk=intent.new_id, started_at=now, recap_from=now, last_play_at=now
        )
        return game_sessions_of(party)[0]


def end_game_session(party: Party, intent: Intent, session_id: str) -> None:
    """One that has ended already, by a GM or by a long pause, keeps that end."""
    with _changing(party, intent, session_id) as (session, row):
        if not session.end:
            row.ended_at = timezone.now()


def undo_start(party: Party, intent: Intent, session_id: str) -> None:
    """Remove the session. What was done in it stands, and follows the session before."""
    with running(party, intent):
        session, row = _find(party, session_id)
        if row.text:
            raise Refusal(f"{session.title} has words of a GM's. Clear them first, under Write.")
        row.delete()


def undo_end(party: Party, intent: Intent, session_id: str) -> None:
    with _changing(party, intent, session_id) as (session, row):
        if not session.end:
            raise Refusal(f"{session.title} is under way already.")
        if not session.has_just_ended:
            raise Refusal("Only the latest session can go on, and only within a day of its end.")
        row.ended_at, row.last_play_at = None, timezone.now()


def edit_game_session(
    party: Party, intent: Intent, session_id: str, seen: dict[str, str], typed: dict[str, str]
) -> None:
    """Change its `name` and `text`, without overwriting another GM's."""
    with _changing(party, intent, session_id) as (_, row):
        merged = merge_texts({"name": row.name, "text": row.text}, seen, typed)
        row.name, row.text = merged["name"], merged["text"]


def award_for_game_session(
    party: Party, intent: Intent, session_id: str, to: Collection[str], xp: int
) -> PartyAward:
    """Give the XP that a session's end offers. It is given once, even if two GMs go to give it."""
    with _changing(party, intent, session_id) as (session, row):
        if row.award_key == intent.key:
            raise AlreadyDone
        if not session.is_latest or not session.end or standing_award(party, session):
            raise Refusal(f"The XP for {session.title} is no longer on offer. See Awards.")
        row.award_key = intent.key
        entries = [Award(xp=xp, note=session.title)]
        return award(party, intent, to, entries, is_play=False)


@contextmanager
def _changing(
    party: Party, intent: Intent, session_id: str
) -> Iterator[tuple[GameSessionSummary, GameSession]]:
    with running(party, intent):
        session, row = _find(party, session_id)
        yield session, row
        row.save()


def _find(party: Party, session_id: str) -> tuple[GameSessionSummary, GameSession]:
    if not (session := next((s for s in game_sessions_of(party) if s.pk == session_id), None)):
        raise Refusal("That session has been removed.")
    return session, party.game_sessions.get(pk=session_id)
