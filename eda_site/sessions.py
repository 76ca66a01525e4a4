"""The session engine. Signing a device out deletes its row, and leaves every other as it is.

Django's own way changes the key of the device that asks, too. If that answer were lost on the way,
a guest who had just revoked their links would have no way back.
"""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.middleware import AuthenticationMiddleware, get_user
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from eda_site.models import Session, User
from eda_site.pages import Handler

RENEWED = "renewed"


class SessionStore(db.SessionStore):
    _row: Session | None = None
    _only_renewed = False
    # The device came with a key that has expired, or was signed out from elsewhere.
    has_ended = False

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data | {RENEWED: _today()})
        assert isinstance(session, Session)
        session.user_id = data.get(SESSION_KEY)
        return session

    def renew(self) -> None:
        self._only_renewed, self.modified = not self.modified, True

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # A renewal can wait: a full disk must not keep a player from reading their sheet.
            if not (self._only_renewed and isinstance(error.__context__, OperationalError)):
                raise

    def signed_in_user(self) -> User | None:
        """The user who came with the session's row, if its signed data names them too."""
        named = self.get(SESSION_KEY)
        return self._row.user if self._row and str(self._row.user_id) == named else None

    def _get_session_from_db(self) -> Session | None:
        live = Session.objects.filter(pk=self.session_key, expire_date__gt=timezone.now())
        self._row = live.select_related("user").first()
        if not self._row:
            self._session_key, self.has_ended = None, True
        return self._row


class UserFromSession(AuthenticationMiddleware):
    """Signing in costs a request one query, where Django's own middleware makes two."""

    def process_request(self, request: Any) -> None:
        super().process_request(request)
        session = request.session
        request.user = SimpleLazyObject(lambda: session.signed_in_user() or get_user(request))


def renew_on_use(get_response: Handler) -> Handler:
    """Start a session's year again, but only once a day, so that a poll writes nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        assert isinstance(session, SessionStore)
        if session.accessed and SESSION_KEY in session and session.get(RENEWED) != _today():
            session.renew()
        return response

    return middleware


def clear_once_ended(get_response: Handler) -> Handler:
    """Any answer will do, even a poll's: a page left open may never be loaded again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        has_ended = isinstance(request.session, SessionStore) and request.session.has_ended
        return clearing_the_device(response) if has_ended else response

    return middleware


def sign_out_others(request: HttpRequest, user: User) -> None:
    user.sessions.exclude(pk=request.session.session_key).delete()


def clearing_the_device(response: HttpResponse) -> HttpResponse:
    """Have the browser drop the sheets and portraits that it kept of the player who has left."""
    response["Clear-Site-Data"] = '"cache", "storage"'
    return response


def _today() -> str:
    return timezone.now().date().isoformat()
