"""These models hold the log of play: a character's own, and through `party` the table's."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.deletion import Collector
from django.utils import timezone

from characters.engine.choices import NAME_LENGTH
from characters.models.character import Character
from characters.models.history import Action
from characters.models.party import Party
from eda_site.stored_json import VersionedJSONField


def leave_to_characters(
    collector: Collector, field: Any, lines: models.QuerySet["LogLine"], using: str
) -> None:
    """A deleted party takes its GM's own rolls with it, and leaves each character theirs."""
    models.CASCADE(collector, field, lines.filter(character=None), using)
    models.SET_NULL(collector, field, lines.exclude(character=None), using)


class LogLine(models.Model):
    """A log line records one roll or other move. What it changed is found through `action`."""

    # The party at the time. A GM's own roll has a party, and neither character nor action.
    party = models.ForeignKey(Party, leave_to_characters, null=True, blank=True, related_name="log")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="log"
    )
    action = models.OneToOneField(
        Action, models.CASCADE, null=True, blank=True, related_name="log_line"
    )
    # Shared by the lines of one request, such as a rest for the whole party.
    key = models.UUIDField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="log_lines"
    )
    # Whose move it was, as they were then called: a character, an enemy or the GM.
    who = models.CharField(max_length=NAME_LENGTH)
    by_gm = models.BooleanField(default=False)
    # An `engine.play.moves.Report`. It never changes, and the next four repeat it for indexes.
    report = VersionedJSONField(version=2)
    kind = models.CharField(max_length=20)
    rolled = models.BooleanField(default=False)
    typed = models.BooleanField(default=False)
    fumbled = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)
    # An `engine.combat.commands.Command` with its dice, on the line that heads it.
    command = VersionedJSONField(null=True, blank=True)
    # It came with another line's command, and is undone only with the whole.
    is_part = models.BooleanField(default=False)
    # It holds a hit that no standing line answers, however long ago that was.
    waiting = models.BooleanField(default=False)
    # These two repeat the report, for indexes.
    answers = models.BigIntegerField(null=True, blank=True)
    request = models.IntegerField(null=True, blank=True)
    at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True, blank=True)
    undone_in = models.OneToOneField(
        Action, models.SET_NULL, null=True, blank=True, related_name="undone_line"
    )
    undone_by_gm = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["character", "-id"], name="log_of_character"),
            models.Index(fields=["party", "-id"], name="log_of_party"),
            models.Index(fields=["party", "character", "id"], name="log_of_party_by_character"),
            models.Index(fields=["party", "kind", "id"], name="log_of_party_by_kind"),
            models.Index(fields=["key", "character"], name="log_by_key"),
            models.Index(
                fields=["character", "undone_in"],
                condition=models.Q(undone_in__isnull=False),
                name="undos_of_character",
            ),
            # The log can be narrowed to lines that are few and far between.
            *(
                models.Index(fields=["party", "-id"], condition=condition, name=f"log_{name}")
                for name, condition in (
                    ("typed", models.Q(typed=True)),
                    ("undone", models.Q(undone_at__isnull=False)),
                    ("fumbled", models.Q(fumbled=True)),
                    ("waiting", models.Q(waiting=True)),
                    ("requested", models.Q(request__isnull=False)),
                )
            ),
            models.Index(
                fields=["answers"], condition=models.Q(answers__isnull=False), name="log_answers"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="log_line_has_a_home",
                condition=models.Q(character__isnull=False, action__isnull=False)
                | models.Q(character=None, action=None, party__isnull=False),
            ),
            # What changes a sheet cannot be kept from its player.
            models.CheckConstraint(
                name="only_the_gms_own_rolls_are_secret",
                condition=models.Q(secret=False) | models.Q(character=None),
            ),
            models.UniqueConstraint(
                "key", "party", condition=models.Q(character=None), name="gm_rolls_once"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.who}: {self.kind}"

    @property
    def public_id(self) -> int:
        """Return its number on a player's page, where gaps between ids would count the secrets."""
        return self.key.int
