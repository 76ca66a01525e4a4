"""These models are the users, and the sessions and links by which they sign in."""

from typing import Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

USERNAME_LENGTH = 40


class User(AbstractBaseUser):
    """A user owns characters. A guest is a user who has neither name nor password."""

    # Null for guests, so that any number of them fit under the unique index.
    username = models.CharField(max_length=USERNAME_LENGTH, unique=True, null=True, blank=True)
    # The name as it is compared. SQLite knows the letter case of ASCII alone.
    folded_name = models.TextField(unique=True, null=True, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)
    # Their own word. A link that was only shown, or scanned once, is no way back.
    kept_link = models.BooleanField(default=False)
    # A sample party's player, who goes with their seat unless a link has made them somebody.
    is_stand_in = models.BooleanField(default=False)

    USERNAME_FIELD = "username"
    objects = BaseUserManager["User"]()

    def __str__(self) -> str:
        return self.username or "Guest"

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def has_way_back(self) -> bool:
        """Whether they could sign in again if this browser forgot them."""
        return self.kept_link or not self.is_guest

    def get_session_auth_hash(self) -> str:
        """Unlike Django's, it outlasts the password: `sessions.py` signs other devices out."""
        return salted_hmac("eda.session", str(self.pk), algorithm="sha256").hexdigest()


class SessionQuerySet(models.QuerySet["Session"]):
    """This query set knows that a guest's session does not expire, whatever the clock says."""

    def live(self) -> Self:
        return self.filter(self._is_live())

    def expired(self) -> Self:
        return self.exclude(self._is_live())

    def _is_live(self) -> models.Q:
        is_guests = models.Q(user__isnull=False, user__username=None)
        return is_guests | models.Q(expire_date__gt=timezone.now())


class Session(AbstractBaseSession):
    """A session is a signed-in device. It names its user, who can sign their others out."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="sessions")

    objects = SessionQuerySet.as_manager()  # type: ignore[assignment,misc]

    def is_live(self) -> bool:
        """Only one that is past its date needs a query, to learn whether it is a guest's."""
        is_in_date = self.expire_date > timezone.now()
        return is_in_date or Session.objects.live().filter(pk=self.pk).exists()


class SignInLink(models.Model):
    """A sign-in link signs in whoever opens it as its user, until it is revoked."""

    digest = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(User, models.CASCADE, related_name="links")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Link of {self.user}"


class HostLink(models.Model):
    """The host's link lets a browser act as the host, whichever player it is signed in as."""

    digest = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return "The host's link"


class Receipt(models.Model):
    """A receipt records how a POST from the outbox was answered, in case it is sent again."""

    digest = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(User, models.CASCADE, related_name="receipts")
    location = models.TextField()
    # The message with which it was refused, if it was.
    refusal = models.TextField(blank=True)
    # The message that said what was done, and the address of its Undo link.
    success = models.TextField(blank=True)
    undo = models.TextField(blank=True)
    made_guest = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Receipt for {self.location}"
