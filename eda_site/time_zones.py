"""This module shows dates in the reader's time zone, which their browser puts in a cookie."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from eda_site.pages import Handler

# static/js/widgets.js sets it.
COOKIE = "eda_time_zone"

_known_names = cache(available_timezones)


def time_zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name and name in _known_names() else None


def in_readers_time_zone(get_response: Handler) -> Handler:
    """This middleware activates the cookie's time zone. Without one, times are in UTC."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(time_zone_named(request.COOKIES.get(COOKIE, ""))):
            return get_response(request)

    return middleware
