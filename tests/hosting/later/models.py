from django.conf import settings
from django.db import models


class Keepsake(models.Model):
    """Has each kind of column that the two engines store differently."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    admirers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    note = models.TextField()
    portrait = models.BinaryField(default=b"")
    details = models.JSONField(default=dict)
    nothing = models.JSONField(default=dict)
    token = models.UUIDField(null=True)
    treasured = models.BooleanField(default=False)
    changed_at = models.DateTimeField(auto_now=True)

    def __str__(self):
        return self.note
