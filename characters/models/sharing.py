from django.db import models

from characters.models.character import Character


class ShareLink(models.Model):
    """Lets anyone read a character of any game. Not hashed: its owner is shown it again."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="share_link"
    )
    secret = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Share link of {self.character}"
