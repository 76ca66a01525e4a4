"""These queries read a party's game sessions, and say which one is running."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from characters.models import GameSession, Party
from characters.models.game_session import LONG_PAUSE
from characters.queries.awards import PartyAward, party_awards

# For so long after its end, a session can be resumed, and an award still belongs to it.
_AFTERMATH = timedelta(days=1)


@dataclass(frozen=True)
class GameSessionSummary:
    """A summary is a game session with its number and its end, and without the GMs' text."""

    pk: str
    number: int
    name: str
    started_at: datetime
    # None while it is running.
    end: datetime | None
    # Its recap covers the time between these two. The latest session's has no limit.
    recap_from: datetime
    recap_until: datetime | None
    # What is done after this is told apart. A pause takes its whole length to end a session.
    closed_at: datetime | None
    award_key: UUID | None

    @property
    def title(self) -> str:
        return self.name or f"Session {self.number}"

    @property
    def is_latest(self) -> bool:
        return self.recap_until is None

    @property
    def has_just_ended(self) -> bool:
        return self.is_latest and self.end is not None and timezone.now() - self.end < _AFTERMATH

    @property
    def took_minutes(self) -> bool:
        return self.end is not None and self.end - self.started_at >= timedelta(minutes=1)


def game_sessions_of(party: Party | str) -> list[GameSessionSummary]:
    """Return them latest first."""
    rows = GameSession.objects.filter(party=party).order_by("-started_at", "-recap_from")
    found = rows.values_list(
        "pk", "name", "started_at", "ended_at", "last_play_at", "recap_from", "award_key"
    )
    sessions: list[GameSessionSummary] = []
    until, lapsed = None, timezone.now() - LONG_PAUSE
    for pk, name, start, end, last_play, since, key in found:
        closed = end
        if not end and (until or last_play <= lapsed):
            end, closed = last_play, last_play + LONG_PAUSE
        number = len(found) - len(sessions)
        sessions.append(GameSessionSummary(pk, number, name, start, end, since, until, closed, key))
        until = since
    return sessions


def text_of(session: GameSessionSummary) -> str:
    return GameSession.objects.filter(pk=session.pk).values_list("text", flat=True).first() or ""


def standing_award(party: Party, session: GameSessionSummary) -> PartyAward | None:
    """Return the XP that was given at the session's end, unless that has been undone."""
    found = party_awards(party, [session.award_key]) if session.award_key else []
    return next((award for award in found if not award.undone), None)
