"""These models hold what a GM has put on a party's table."""

from django.db import models

from characters.models.party import Party
from characters.models.play_log import LogLine
from eda_site.stored_json import VersionedJSONField


class StoredScene(models.Model):
    """This row holds a party's fight, enemies, enemy templates and clocks."""

    party = models.OneToOneField(Party, models.CASCADE, primary_key=True, related_name="scene")
    # An `engine.table.scene.Scene`, which is read whole and written under the party's lock.
    scene = VersionedJSONField()

    def __str__(self) -> str:
        return f"The scene of {self.party_id}"


class SceneChange(models.Model):
    """A scene change records what one action at the table did, so that it can be undone whole."""

    line = models.OneToOneField(LogLine, models.CASCADE, primary_key=True, related_name="change")
    # The pieces that it touched, by id.
    before = VersionedJSONField()
    after = VersionedJSONField()
    # What each move asked of a creature, by its id, which an undo of an earlier one replays.
    asked = VersionedJSONField(default=dict)
    # On a fight's first and last line: the table as it stood, from which its file is written.
    snapshot = VersionedJSONField(null=True, blank=True)
    # The lines that it brought with it.
    moves = models.ManyToManyField(LogLine, related_name="+")

    def __str__(self) -> str:
        return f"The change of line {self.line_id}"
