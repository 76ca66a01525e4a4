"""These models hold a party and its members, in any game."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.engine.choices import NAME_LENGTH
from characters.models.games import GameCode
from characters.models.keys import ID_LENGTH, new_id, new_revision
from eda_site.stored_json import VersionedJSONField


class Party(models.Model):
    """A party is a group of GMs, players and characters who play one game together."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=NAME_LENGTH)
    game = models.CharField(max_length=20, choices=GameCode, default=GameCode.EDA.value)
    # The game's switches, as the party's characters take them up.
    options = VersionedJSONField(default=dict)
    own_awards = models.BooleanField(default=True)
    # The secret of its invite link, unless that has been revoked.
    invite = models.CharField(max_length=64, unique=True, null=True, blank=True)
    # Changes with the party and with each of its characters, so that a poll asks one question.
    revision = models.CharField(max_length=16, default=new_revision)
    # Changes in its place when a GM does something that players must not even notice.
    secret_revision = models.CharField(max_length=16, default="", blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # A party in the bin keeps its members and has no characters, only reservations for them.
    binned_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="party_game_is_known", condition=models.Q(game__in=GameCode.values)
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def has_stash(self) -> bool:
        return self.game == GameCode.EDA

    @property
    def has_journals(self) -> bool:
        return self.game == GameCode.EDA


class Member(models.Model):
    """A member is a user's seat in a party. Whoever owns a character in a party has one."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    party = models.ForeignKey(Party, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    # What this table calls them. A sign-in name is nobody else's business.
    name = models.CharField(max_length=NAME_LENGTH)
    is_gm = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-is_gm", "joined_at"]
        constraints = [models.UniqueConstraint("party", "user", name="one_seat_to_a_user")]

    def __str__(self) -> str:
        return self.name

    @property
    def revision(self) -> str:
        """Return the party's revision, as far as this member may see it."""
        return self.party.revision + (self.party.secret_revision if self.is_gm else "")


class Reservation(models.Model):
    """A reservation holds a character's place in a party that is in the bin."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="reservations")
    character = models.ForeignKey("Character", models.CASCADE, related_name="reservations")
    journal_shared = models.BooleanField(default=False)
    # The character has joined another party since. The row stays so that the GM can be told.
    lapsed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("party", "character", name="one_reservation_to_a_character")
        ]

    def __str__(self) -> str:
        return f"The place of {self.character} in {self.party}"
