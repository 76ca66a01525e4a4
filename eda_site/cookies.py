"""This site's cookies have names of their own, since a browser shares cookies between ports."""

from collections.abc import Iterator

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from eda_site.pages import Handler, is_prefetch

SESSION_PREFIX = "eda_session_"
# Version 0.1 used Django's default names, and browsers hold such cookies for a year.
DEFAULT_SESSION_NAME, DEFAULT_CSRF_NAME = "sessionid", "csrftoken"


def name_cookies() -> None:
    """Give the cookies names that all processes of this site share, and no other site has."""
    # A site that was restored beside its original has the same secret key.
    site = f"{settings.SITE_URL} {settings.DATABASES['default']['NAME']}"
    suffix = salted_hmac("eda.cookies", ascii(site), algorithm="sha256").hexdigest()[:10]
    settings.SESSION_COOKIE_NAME = f"{SESSION_PREFIX}{suffix}"
    settings.CSRF_COOKIE_NAME = f"eda_csrf_{suffix}"


def set_lasting_cookie(response: HttpResponse, name: str, value: str) -> None:
    """Set a cookie that lasts as long as a session, and is as well guarded."""
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def accept_default_csrf_cookie(get_response: Handler) -> Handler:
    """Let a form that was opened before an upgrade be sent after it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if token := request.COOKIES.get(DEFAULT_CSRF_NAME):
            request.COOKIES.setdefault(settings.CSRF_COOKIE_NAME, token)
        return get_response(request)

    return middleware


def csrf_cookie_name(request: HttpRequest) -> dict[str, str]:
    """This context processor tells a page's scripts which cookie holds the CSRF token."""
    return {"csrf_cookie_name": settings.CSRF_COOKIE_NAME}


class _MessageCookieStorage(cookie.CookieStorage):
    """This is Django's cookie storage for messages, under a name of this site's own."""

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.cookie_name = f"{settings.CSRF_COOKIE_NAME}_messages"


class MessageStorage(fallback.FallbackStorage):
    """This storage keeps messages in the site's cookie, and in the session if they are long."""

    storage_classes = (_MessageCookieStorage, session.SessionStorage)

    def __iter__(self) -> Iterator[Message]:
        """Leave the messages for a page that will be seen."""
        return iter(()) if is_prefetch(self.request) else super().__iter__()
