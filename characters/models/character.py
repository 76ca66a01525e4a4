from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.engine.choices import NAME_LENGTH, UNNAMED
from characters.models.keys import ID_LENGTH, new_id, new_revision
from characters.models.party import Party


class Character(models.Model):
    """What every character has, in any game."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    party = models.ForeignKey(
        Party, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    # With the whole of its party.
    journal_shared = models.BooleanField(default=False)
    revision = models.CharField(max_length=16, default=new_revision)
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(default=timezone.now)
    # Empty for a draft.
    finished_at = models.DateTimeField(null=True, blank=True)
    retired_at = models.DateTimeField(null=True, blank=True)
    binned_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name or UNNAMED

    @property
    def is_draft(self) -> bool:
        return self.finished_at is None

    @property
    def game(self) -> str:
        """The name under which it has its game's part. Fetch it with `select_related("eda")`."""
        return "eda" if hasattr(self, "eda") else "marrow"


class EdaCharacter(models.Model):
    """Eda's part of a character. Once it is finished, choices and options change by history."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="eda"
    )
    choices = models.JSONField(default=dict)
    options = models.JSONField(default=dict)
    # A draft's shopping: pairs of an item's slug and a number of lots, in the order chosen.
    basket = models.JSONField(default=list)
    # The homebrew that it owns and that its party, if any, does not supply.
    homebrew = models.JSONField(default=dict)
    player = models.CharField(max_length=NAME_LENGTH, blank=True)
    story = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.character)
