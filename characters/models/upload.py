"""This model holds an uploaded file between its preview and its import."""

from uuid import uuid4

from django.db import models
from django.utils import timezone


class Upload(models.Model):
    """An upload is a file that waits while its sender looks at what was found in it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
