"""This model holds what was settled when a dead character was laid to rest."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.character import Character
from characters.models.party import Party
from eda_site.stored_json import VersionedJSONField


class Succession(models.Model):
    """A succession is what a dead character's heir is due, and what an undo takes back."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="succession")
    party = models.ForeignKey(
        Party, models.SET_NULL, null=True, blank=True, related_name="successions"
    )
    heir = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="inheritances"
    )
    # The XP that the heir starts at, and who chose it. Both are empty until a GM has.
    xp = models.PositiveIntegerField(null=True, blank=True)
    chosen_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="successions"
    )
    # The ids of the possessions that wait for the heir, and whether the purse does.
    heirlooms = VersionedJSONField(default=list)
    leaves_purse = models.BooleanField(default=False)
    # The keys of its actions and stash transfers, oldest first.
    keys = VersionedJSONField(default=list)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The succession of {self.character}"
