"""This module is the session engine, and the middleware that keeps a guest signed in.

A session may be a guest's only way to their characters. So it never expires on the server, its
renewal never shortens it, and its cookie is deleted only when they sign out.
"""

import re
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from eda_site import cookies
from eda_site.cookies import set_lasting_cookie
from eda_site.models import Session, User

_SESSION_KEY_FORMAT = re.compile("[a-z0-9]{32}")
# A session is renewed no more often than this, so that a poll writes nothing.
_DAY = timedelta(days=1)


class SessionStore(db.SessionStore):
    """This is Django's database store, on a table that also names each session's user."""

    # The row that the request's cookies led to.
    row: Session | None = None

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    @classmethod
    def clear_expired(cls) -> None:
        Session.objects.expired().delete()

    def load(self) -> dict[str, Any]:
        if self.row and self.row.pk == self.session_key:
            return self.decode(self.row.session_data)
        return super().load()

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data)
        assert isinstance(session, Session)
        session.user_id = data.get(SESSION_KEY)
        if self.row:
            session.expire_date = max(session.expire_date, self.row.expire_date)
        return session


class SessionMiddleware(middleware.SessionMiddleware):
    """This middleware finds the session in any cookie that the site has used, and renews it."""

    def process_request(self, request: HttpRequest) -> None:
        load_session(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        store = getattr(request, "session", None)
        if not isinstance(store, SessionStore):
            return response
        if not store.row:
            _handle_unknown_key(request, response)
        elif store.session_key != store.row.pk:
            if _spare_name() in request.COOKIES:
                response.delete_cookie(_spare_name(), samesite="Lax")
            # Left in the browser, this would sign a player who has left back in after a restore.
            if request.COOKIES.get(cookies.DEFAULT_SESSION_NAME) == store.row.pk:
                response.delete_cookie(cookies.DEFAULT_SESSION_NAME, samesite="Lax")
        elif store.accessed and not store.modified:
            _renew(request, response, store.row)
        return super().process_response(request, response)


def load_session(request: HttpRequest) -> None:
    row = _find_session(request)
    request.session = store = SessionStore(row.pk if row else None)
    store.row = row


def sign_out_others(request: HttpRequest, user: User) -> None:
    """Delete the user's other sessions.

    Django's own way changes the key of the device that asks, too. If that answer were lost on the
    way, a guest who had just revoked their links would have no way back.
    """
    user.sessions.exclude(pk=request.session.session_key).delete()
    # Such a receipt would sign its holder in again.
    user.receipts.filter(made_guest=True).update(made_guest=False)


def clear_site_data(response: HttpResponse) -> HttpResponse:
    """Have the browser drop the copies, portraits and unsent text of the player who has left.

    Clearing its cache as well can stall Chrome for seconds, so no page may be cached.
    """
    response["Clear-Site-Data"] = '"storage"'
    return response


def _find_session(request: HttpRequest) -> Session | None:
    """The cookie's name changes when a site moves, and other sites' keys match no row here."""
    others = (name for name in request.COOKIES if name.startswith(cookies.SESSION_PREFIX))
    names = [settings.SESSION_COOKIE_NAME, _spare_name(), *others, cookies.DEFAULT_SESSION_NAME]
    values = (request.COOKIES.get(name, "") for name in names)
    keys = list(filter(_SESSION_KEY_FORMAT.fullmatch, values))
    if not keys:
        return None
    rows = Session.objects.in_bulk(keys)
    return next((rows[key] for key in keys if key in rows and rows[key].is_live()), None)


def _handle_unknown_key(request: HttpRequest, response: HttpResponse) -> None:
    """Clear the device once, and leave its cookie in place.

    Django would delete the cookie, which another tab may just have replaced by signing in. The
    key is also good again if the host undoes the restore of an older backup.
    """
    key = request.COOKIES.pop(settings.SESSION_COOKIE_NAME, "")
    if _SESSION_KEY_FORMAT.fullmatch(key) and key != request.COOKIES.get(_spare_name()):
        set_lasting_cookie(clear_site_data(response), _spare_name(), key)


def _renew(request: HttpRequest, response: HttpResponse, row: Session) -> None:
    expiry = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    if request.COOKIES.get(settings.SESSION_COOKIE_NAME) != row.pk:
        set_lasting_cookie(response, settings.SESSION_COOKIE_NAME, row.pk)
    if expiry > row.expire_date + _DAY:
        # A renewal can wait: a full disk must not keep a player from reading their sheet.
        with suppress(OperationalError), transaction.atomic():
            if Session.objects.filter(pk=row.pk, expire_date__lt=expiry).update(expire_date=expiry):
                set_lasting_cookie(response, settings.SESSION_COOKIE_NAME, row.pk)
    elif expiry < row.expire_date - _DAY:
        # The clock is behind, or was ahead at the last renewal. A browser that shares it would
        # shorten a cookie that is set now, and one that does not still needs a renewal.
        set_lasting_cookie(response, _spare_name(), row.pk)


def _spare_name() -> str:
    return f"{settings.SESSION_COOKIE_NAME}_spare"
