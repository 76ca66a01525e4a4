"""This model marks off a party's evenings of play."""

from datetime import timedelta

from django.db import models

from characters.engine.choices import NAME_LENGTH
from characters.models.keys import ID_LENGTH, new_id
from characters.models.party import Party

# A game session ends by itself after so long without play.
LONG_PAUSE = timedelta(hours=6)


class GameSession(models.Model):
    """A game session is one evening of play. Its recap is read from the rows of that time."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    party = models.ForeignKey(Party, models.CASCADE, related_name="game_sessions")
    started_at = models.DateTimeField()
    # One that started by itself also tells what led up to that. Players never see this time.
    recap_from = models.DateTimeField()
    last_play_at = models.DateTimeField()
    # Empty unless a GM ended it. Nothing is written when a long pause does.
    ended_at = models.DateTimeField(null=True, blank=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # What the GMs have added to the recap, for everyone to read.
    text = models.TextField(blank=True)
    # The key of the award of XP that its end offered.
    award_key = models.UUIDField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name or f"The session of {self.started_at.date()}"
