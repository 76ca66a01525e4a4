"""These models hold what was done to a character. Their rows are only ever appended."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.engine.choices import NAME_LENGTH, NOTE_LENGTH
from characters.models.character import Character
from characters.models.party import Party
from eda_site.stored_json import VersionedJSONField


class Action(models.Model):
    """An action is one thing that somebody did to a character. Its key makes it idempotent."""

    class Role(models.TextChoices):
        """A role says in what capacity the author acted."""

        PLAYER = "player"
        GM = "gm"
        # Either side of a gift between two characters.
        GIFT = "gift"
        # A character's side of a transfer to or from the party's stash.
        STASH = "stash"

    character = models.ForeignKey(Character, models.CASCADE, related_name="actions")
    # An action on several characters has a row for each, under one key.
    key = models.UUIDField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="actions"
    )
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    # The party that the character was in. A GM's word counts only in that party.
    party = models.ForeignKey(Party, models.SET_NULL, null=True, related_name="actions")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("key", "character", name="action_happens_once")]

    def __str__(self) -> str:
        return str(self.key)


class HistoryEntry(models.Model):
    """This row is one `engine.entries` value. Keys that only some kinds have are in `details`."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="history")
    action = models.ForeignKey(Action, models.CASCADE, related_name="entries")
    place = models.PositiveIntegerField()
    do = models.CharField(max_length=20)
    details = VersionedJSONField()
    paid = models.PositiveIntegerField(null=True, blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    # As shown. In an imported history these are the file's word; `action` is what we know.
    by = models.CharField(max_length=NAME_LENGTH, blank=True)
    at = models.DateTimeField(null=True, blank=True)

    class Meta:
        # Two writers who saw the same history cannot both add to it.
        constraints = [models.UniqueConstraint("character", "place", name="one_entry_to_a_place")]
        indexes = [models.Index(fields=["character", "do"], name="entries_by_kind")]

    def __str__(self) -> str:
        return f"{self.place}: {self.do}"


class StateChange(models.Model):
    """A state change is a difference to one of the counters of `engine.state`."""

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="state_changes", db_index=False
    )
    action = models.ForeignKey(Action, models.CASCADE, related_name="state_changes")
    counter = models.CharField(max_length=200)
    amount = models.IntegerField()
    # Set where HP or IP was corrected for a new maximum, which an undo of a move must replay.
    old_maximum = models.PositiveIntegerField(null=True, blank=True)
    new_maximum = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["character", "action"], name="changes_of_character")]

    def __str__(self) -> str:
        return f"{self.counter} {self.amount:+}"
