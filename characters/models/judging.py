"""What a party's GMs say of its characters."""

from django.db import models
from django.utils import timezone

from characters.engine.choices import NOTE_LENGTH
from characters.models.character import Character
from characters.models.party import Party


class Verdict(models.Model):
    """A sheet approved or sent back. Verdicts end when the character leaves the party."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="verdicts")
    approved = models.BooleanField()
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    # How many entries of the history the GM had seen.
    entries = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "Approved" if self.approved else "Sent back"


class GmNote(models.Model):
    """For the party's GMs alone: on one character or, with none, on the whole party."""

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
