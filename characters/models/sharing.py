"""This model holds a character's read-only link."""

from django.db import models

from characters.models.character import Character


class ShareLink(models.Model):
    """A share link lets anyone read a character. It is not hashed, as its owner sees it again."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="share_link"
    )
    secret = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Share link of {self.character}"
