"""This model holds the encounters that a party's GMs have prepared."""

from django.db import models
from django.utils import timezone

from characters.engine.choices import NAME_LENGTH
from characters.models.keys import ID_LENGTH, new_id
from characters.models.party import Party
from characters.models.play_log import LogLine
from eda_site.stored_json import VersionedJSONField


class Encounter(models.Model):
    """An encounter is a fight that is prepared ahead. Only GMs know of it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    party = models.ForeignKey(Party, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=NAME_LENGTH)
    # Whether its fight, its award and its loot take its name, which players then read.
    shows_name = models.BooleanField(default=False)
    # A list of `engine.encounters.groups.Group`, and the ids of the characters who sit it out.
    groups = VersionedJSONField(default=list)
    absent = VersionedJSONField(default=list)
    notes = models.TextField(blank=True)
    xp = models.PositiveSmallIntegerField(default=0)
    # This is kept as typed, and read by the party's rules when it is dropped.
    loot = models.TextField(blank=True)
    # The key of the stash's transfer of that loot, and that of the last change.
    loot_key = models.UUIDField(null=True, blank=True)
    last_key = models.UUIDField(null=True, blank=True)
    # The lines of the log that have started it.
    starts = models.ManyToManyField(LogLine, related_name="encounters")
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def public_name(self) -> str:
        return self.name if self.shows_name else ""
