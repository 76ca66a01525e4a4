from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class User(AbstractBaseUser):
    """Whoever owns characters. A guest has neither name nor password."""

    # Null for guests, so that any number of them fit under the unique index.
    username = models.CharField(max_length=40, unique=True, null=True, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    USERNAME_FIELD = "username"
    objects = BaseUserManager["User"]()

    def __str__(self) -> str:
        return self.username or "Guest"
