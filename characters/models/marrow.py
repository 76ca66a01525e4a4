"""Marrow's part of a character, and its rolls."""

from django.db import models

from characters.engine.choices import NAME_LENGTH
from characters.models.character import Character
from characters.models.history import Action


class MarrowCharacter(models.Model):
    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="marrow"
    )
    choices = models.JSONField(default=dict)
    player = models.CharField(max_length=NAME_LENGTH, blank=True)
    story = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.character)


class MarrowRoll(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="marrow_rolls")
    action = models.OneToOneField(Action, models.CASCADE, related_name="marrow_roll")
    # A `marrow.engine.pools.Roll`.
    roll = models.JSONField()
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.character}: {self.roll['name']}"
