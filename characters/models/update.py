"""This model records what a file or a night on paper changed in a character."""

from django.db import models

from characters.models.character import Character
from characters.models.history import Action
from characters.models.play_log import LogLine
from eda_site.stored_json import VersionedJSONField


class Update(models.Model):
    """An update holds what is needed to undo it whole, and to count a PDF's fields once."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="updates")
    # This wrote the file's entries and state.
    action = models.OneToOneField(Action, models.CASCADE, related_name="update")
    # This is the night's move, which can also be undone from the log.
    line = models.OneToOneField(LogLine, models.SET_NULL, null=True, blank=True, related_name="+")
    undone_in = models.OneToOneField(
        Action, models.SET_NULL, null=True, blank=True, related_name="undone_update"
    )
    # The file's name. A night that was copied into the form has none.
    source = models.CharField(max_length=255, blank=True)
    # Each text or choice that it replaced, as a pair of the old value and the new.
    replaced = VersionedJSONField(default=dict)
    # The ids of the journal entries that it added, and the revision of the portrait.
    journal = VersionedJSONField(default=list)
    portrait = models.CharField(max_length=16, blank=True)
    # The fingerprint of the character file inside the PDF.
    printing = models.CharField(max_length=16, blank=True)
    # By field of the PDF, its text and the amounts that were taken from it.
    taken = VersionedJSONField(default=dict)
    # The PDF was a fresh copy, so what earlier updates took from this printing no longer counts.
    afresh = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.character}: {self.source}"
