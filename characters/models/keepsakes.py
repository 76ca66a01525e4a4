"""These models hold the portrait and the journal, which no game's rules judge."""

from django.db import models

from characters.engine.choices import NAME_LENGTH
from characters.engine.crop import DEFAULT_CROP, MOST_ZOOM, Crop
from characters.models.character import Character
from characters.models.keys import ID_LENGTH, new_id, new_revision


class Portrait(models.Model):
    """A portrait is a whole picture and its crop, kept apart so that lists never load it."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="portrait"
    )
    jpeg = models.BinaryField()
    crop_x = models.PositiveSmallIntegerField(default=DEFAULT_CROP.x)
    crop_y = models.PositiveSmallIntegerField(default=DEFAULT_CROP.y)
    crop_zoom = models.PositiveSmallIntegerField(default=DEFAULT_CROP.zoom)
    # It changes with the picture or its crop, and is in their addresses for browsers to cache.
    revision = models.CharField(max_length=16, default=new_revision)
    # A removed portrait waits here until it is put back or replaced.
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(
                    crop_x__lte=100, crop_y__lte=100, crop_zoom__range=(100, MOST_ZOOM)
                ),
                name="crop_is_within_the_picture",
            )
        ]

    def __str__(self) -> str:
        return f"Portrait of {self.character}"

    @property
    def crop(self) -> Crop:
        return Crop(x=self.crop_x, y=self.crop_y, zoom=self.crop_zoom)

    @crop.setter
    def crop(self, crop: Crop) -> None:
        self.crop_x, self.crop_y, self.crop_zoom = crop.x, crop.y, crop.zoom


class JournalEntry(models.Model):
    """This row is one dated entry in a character's journal."""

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
