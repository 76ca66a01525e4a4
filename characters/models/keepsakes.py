"""What a character of any game keeps beside its rules."""

from django.db import models

from characters.engine.choices import NAME_LENGTH
from characters.models.character import Character
from characters.models.keys import ID_LENGTH, new_id, new_revision


class Portrait(models.Model):
    """A table of its own, so that listing characters never loads their pictures."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="portrait"
    )
    jpeg = models.BinaryField()
    # In the picture's address, so that a browser can keep it for good.
    revision = models.CharField(max_length=16, default=new_revision)
    # A removed portrait waits here until it is put back or replaced.
    removed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Portrait of {self.character}"


class JournalEntry(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    character = models.ForeignKey(Character, models.CASCADE, related_name="journal")
    # Orders the entries of one day.
    place = models.PositiveIntegerField()
    date = models.DateField()
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    text = models.TextField(blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["date", "place"]
        constraints = [models.UniqueConstraint("character", "place", name="one_jotting_to_a_place")]

    def __str__(self) -> str:
        return self.title or self.date.isoformat()
