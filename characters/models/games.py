"""This module lists the games that a character or a party can belong to."""

from django.db import models


class GameCode(models.TextChoices):
    """A game's code is also the name under which a Character has that game's part."""

    EDA = "eda"
    MARROW = "marrow"
