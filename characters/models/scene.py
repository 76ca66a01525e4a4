"""What a GM has put on a party's table."""

from django.db import models

from characters.models.party import Party
from characters.models.play_log import LogLine


class StoredScene(models.Model):
    party = models.OneToOneField(Party, models.CASCADE, primary_key=True, related_name="scene")
    # An `engine.table.scene.Scene`, which is read whole and written under the party's lock.
    scene = models.JSONField()

    def __str__(self) -> str:
        return f"The scene of {self.party_id}"


class SceneChange(models.Model):
    """What the GM's call on this line did, so that it can be undone whole."""

    line = models.OneToOneField(LogLine, models.CASCADE, primary_key=True, related_name="change")
    # The pieces that it touched, by id.
    before = models.JSONField()
    after = models.JSONField()
    # The characters' lines that it brought with it.
    moves = models.ManyToManyField(LogLine, related_name="+")

    def __str__(self) -> str:
        return f"The change of line {self.line_id}"
