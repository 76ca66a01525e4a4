"""These models hold what a site's processes share: the secret key and rate-limit counters."""

from django.db import models


class SecretKey(models.Model):
    """This is the key that signs sessions. A new one would sign every guest out for good.

    It lives with the data, so that every web process shares it and every backup carries it.
    """

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    value = models.TextField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_secret_key")]

    def __str__(self) -> str:
        return "Secret key"


class RateLimitCounter(models.Model):
    """A counter holds how much of one of `eda_site.limits` one client has spent."""

    key = models.CharField(primary_key=True, max_length=64)
    spent = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.spent} until {self.ends_at}"


Tally = RateLimitCounter
