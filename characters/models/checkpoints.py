"""Checkpoints save adding up a long log from its start.

Each holds the sum of rows that never change, up to a stated row, and is computed from those rows
under the character's lock. Whoever reads one adds the rows after it. So a checkpoint that is late
costs time, and cannot give a wrong total. Renaming a counter deletes the character's checkpoints.
"""

from django.db import models

from characters.engine.choices import NAME_LENGTH
from characters.models.character import Character
from characters.models.history import Action
from characters.models.party import Party
from eda_site.stored_json import VersionedJSONField


class StateCheckpoint(models.Model):
    """A state checkpoint is the sum of a character's state changes before one of its actions."""

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="checkpoints", db_index=False
    )
    action = models.OneToOneField(Action, models.CASCADE, related_name="+")
    counters = VersionedJSONField()

    class Meta:
        indexes = [models.Index(fields=["character", "action"], name="checkpoints_of_character")]

    def __str__(self) -> str:
        return f"{self.character_id} before action {self.action_id}"


class RollCount(models.Model):
    """A roll count is the checkpoint of one character's rolls in one party's log."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="roll_counts")
    character = models.ForeignKey(Character, models.CASCADE, related_name="roll_counts")
    # The id of the last LogLine that is counted, and of the last Action that undid one.
    last_line = models.BigIntegerField(default=0)
    last_undo = models.BigIntegerField(default=0)
    # The name on that line, since the character may have left the party.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    rolls = models.PositiveIntegerField(default=0)
    typed = models.PositiveIntegerField(default=0)
    undone = models.PositiveIntegerField(default=0)
    fumbles = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint("party", "character", name="one_roll_count_to_a_character")
        ]

    def __str__(self) -> str:
        return f"{self.name}: {self.rolls} rolls"
