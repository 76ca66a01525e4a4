"""These models hold the review of a party's characters, and its GMs' private notes."""

from django.db import models
from django.utils import timezone

from characters.engine.choices import NOTE_LENGTH
from characters.models.character import Character
from characters.models.party import Party
from eda_site.stored_json import VersionedJSONField


class Verdict(models.Model):
    """A verdict approves a sheet or sends it back. It ends when the character leaves the party."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="verdicts")
    approved = models.BooleanField()
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    # How many entries of the history the GM had seen.
    entries = models.PositiveIntegerField()
    # An `engine.verdicts.Snapshot` of the rest that they saw. The earliest verdicts have none.
    snapshot = VersionedJSONField(null=True, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "Approved" if self.approved else "Sent back"


class CheckedEntries(models.Model):
    """This row lists the entries whose sums agreed with a party's rules before those changed."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="checked_entries")
    character = models.ForeignKey(Character, models.CASCADE, related_name="checked_entries")
    # Places in the character's history.
    places = VersionedJSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint("party", "character", name="one_check_to_a_character")
        ]

    def __str__(self) -> str:
        return f"Checked entries of {self.character}"


class GmNote(models.Model):
    """A note is for the party's GMs alone. It is about one character, or else the whole party."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="notes")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="gm_notes"
    )
    text = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("party", "character", name="one_note_to_a_character"),
            models.UniqueConstraint(
                "party", condition=models.Q(character=None), name="one_note_to_a_party"
            ),
        ]

    def __str__(self) -> str:
        return f"Notes on {self.character or self.party}"
