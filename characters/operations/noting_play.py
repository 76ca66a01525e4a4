"""This module starts a game session that the GM forgot to start, and keeps it running."""

from datetime import timedelta

from django.utils import timezone

from characters.models import Action, GameSession, LogLine
from characters.models.game_session import LONG_PAUSE
from characters.queries.game_sessions import game_sessions_of

# So many of the log's latest lines are searched for signs of play.
_RECENT_LINES = 100


def note_play(party_id: str, *, by_gm: bool, rolled: bool = False) -> None:
    """Call this under the party's lock, after writing something that players can see.

    A session starts when two characters have rolled, or when a GM acts. So a player who tries the
    dice alone starts none. Nor does a GM who only tidies up after a session, with no roll.
    """
    now = timezone.now()
    running = GameSession.objects.filter(
        party=party_id, ended_at=None, last_play_at__gt=now - LONG_PAUSE
    )
    if running.update(last_play_at=now) or not (by_gm or rolled):
        return
    last = next(iter(game_sessions_of(party_id)), None)
    since = now - LONG_PAUSE
    if last and last.closed_at:
        # What was done at the very moment of its end is the last session's, and so is its XP.
        awards = (
            Action.objects.filter(key=last.award_key) if last.award_key else Action.objects.none()
        )
        closed = max([last.closed_at, *awards.values_list("at", flat=True)])
        since = min(max(since, closed + timedelta.resolution), now)
    log = LogLine.objects.filter(party=party_id, secret=False).order_by("-pk")
    lines = log.values_list("at", "character", "rolled")[:_RECENT_LINES]
    recent = [(at, character, rolled) for at, character, rolled in lines if at > since]
    rollers = {character for _, character, rolled in recent if rolled}
    is_tidying = not rollers and last is not None and last.has_just_ended
    if len(rollers) > 1 or (by_gm and not is_tidying):
        start = min([now, *(at for at, *_ in recent)])
        GameSession.objects.create(
            party_id=party_id, started_at=start, recap_from=since, last_play_at=now
        )
