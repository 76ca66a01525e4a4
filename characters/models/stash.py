"""This model holds a party's stash, as the transfers that add up to it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.engine.choices import NOTE_LENGTH
from characters.models.party import Party
from eda_site.stored_json import VersionedJSONField


class StashTransfer(models.Model):
    """This row is one `engine.stash.transfers.Transfer`."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="stash_transfers")
    # The characters' side of it is the entries of the actions that have this key.
    key = models.UUIDField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="stash_transfers"
    )
    kind = models.CharField(max_length=10)
    stacks = VersionedJSONField(default=list)
    copper = models.PositiveBigIntegerField(default=0)
    characters = VersionedJSONField(default=dict)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("party", "key", name="transfer_happens_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
