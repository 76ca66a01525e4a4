from django.conf import settings
from django.db import models

from characters.engine.choices import NAME_LENGTH
from characters.models.keys import ID_LENGTH, new_id, new_revision


class Party(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=NAME_LENGTH)
    gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="parties")
    # Changes with the party and with each of its characters, so that a poll asks one question.
    revision = models.CharField(max_length=16, default=new_revision)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
