"""The session engine. Signing a device out deletes its row, and leaves every other as it is.

Django's own way changes the key of the device that asks, too. If that answer were lost on the way,
a guest who had just revoked their links would have no way back.
"""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from eda_site.models import Session, User

Handler = Callable[[HttpRequest], HttpResponse]
RENEWED = "renewed"


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data | {RENEWED: _today()})
        assert isinstance(session, Session)
        session.user_id = data.get(SESSION_KEY)
        return session


def renew_on_use(get_response: Handler) -> Handler:
    """Start a session's year again, but only once a day, so that a poll writes nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        if session.accessed and SESSION_KEY in session and session.get(RENEWED) != _today():
            session.modified = True
        return response

    return middleware


def sign_out_others(request: HttpRequest, user: User) -> None:
    user.sessions.exclude(pk=request.session.session_key).delete()


def clearing_the_device(response: HttpResponse) -> HttpResponse:
    """Have the browser drop the sheets and portraits that it kept of the player who has left."""
    response["Clear-Site-Data"] = '"cache", "storage"'
    return response


def _today() -> str:
    return timezone.now().date().isoformat()
