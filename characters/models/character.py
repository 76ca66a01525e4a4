"""These models hold what every character has, and Eda's part of one."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.engine.choices import NAME_LENGTH, NOTE_LENGTH, UNNAMED
from characters.models.games import GameCode
from characters.models.keys import ID_LENGTH, new_id, new_revision
from characters.models.party import Party
from eda_site.stored_json import VersionedJSONField


class Character(models.Model):
    """A character row holds what every game needs. Its game's part is in a table beside it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    game = models.CharField(max_length=20, choices=GameCode, default=GameCode.EDA.value)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    party = models.ForeignKey(
        Party, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    # Whether its whole party may read the journal.
    journal_shared = models.BooleanField(default=False)
    revision = models.CharField(max_length=16, default=new_revision)
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(default=timezone.now)
    # Empty for a draft.
    finished_at = models.DateTimeField(null=True, blank=True)
    retired_at = models.DateTimeField(null=True, blank=True)
    binned_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="character_game_is_known", condition=models.Q(game__in=GameCode.values)
            )
        ]

    def __str__(self) -> str:
        return self.name or UNNAMED

    @property
    def is_draft(self) -> bool:
        return self.finished_at is None


class EdaCharacter(models.Model):
    """This is Eda's part of a character. Once finished, choices and options change by history."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="eda"
    )
    choices = VersionedJSONField(default=dict)
    options = VersionedJSONField(default=dict)
    # A draft's shopping: pairs of an item's slug and a number of lots, in the order chosen.
    basket = VersionedJSONField(default=list)
    # The homebrew that it owns and that its party, if any, does not supply.
    homebrew = VersionedJSONField(default=dict, version=2)
    player = models.CharField(max_length=NAME_LENGTH, blank=True)
    story = models.TextField(blank=True)
    epitaph = models.CharField(max_length=NOTE_LENGTH, blank=True, db_default="", default="")

    def __str__(self) -> str:
        return str(self.character)
