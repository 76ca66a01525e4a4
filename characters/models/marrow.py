"""These models hold Marrow's part of a character, and its rolls."""

from django.db import models

from characters.engine.choices import NAME_LENGTH
from characters.models.character import Character
from characters.models.history import Action
from eda_site.stored_json import VersionedJSONField


class MarrowCharacter(models.Model):
    """This row is Marrow's part of a character."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="marrow"
    )
    choices = VersionedJSONField(default=dict)
    player = models.CharField(max_length=NAME_LENGTH, blank=True)
    story = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.character)


class MarrowRoll(models.Model):
    """This row is one roll in a Marrow character's log."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="marrow_rolls")
    action = models.OneToOneField(Action, models.CASCADE, related_name="marrow_roll")
    # A `marrow.engine.pools.Roll`.
    roll = VersionedJSONField()
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.character}: {self.roll['name']}"


class MarrowGaugeChange(models.Model):
    """This row is what an action asked of HP, armor, AP or Luck, which an undo replays."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="marrow_gauge_changes")
    # A gauge's first row has no action. It says where the gauge stood before the second.
    action = models.ForeignKey(Action, models.CASCADE, null=True, related_name="+")
    gauge = models.CharField(max_length=10)
    # A `marrow.engine.gauge_changes.How`.
    how = models.CharField(max_length=4)
    amount = models.IntegerField()
    # The gauge's maximum at the time.
    most = models.IntegerField()
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.gauge}: {self.how} {self.amount}"
