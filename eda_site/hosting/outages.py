"""These error handlers tell a failure of the machine from a fault of ours, and answer 503.

Unlike middleware, they cost a healthy request nothing, and they
see what fails inside other middleware, such as saving a session.
"""

import errno
import sqlite3
import sys
from enum import StrEnum

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults


class Outage(StrEnum):
    """An outage is the part of the machine that has failed."""

    DISK = "disk"
    DATABASE = "database"


# SQLite raises OperationalError for mistakes in a query too, so its code decides.
_SQLITE = {
    sqlite3.SQLITE_FULL: Outage.DISK,
    sqlite3.SQLITE_IOERR: Outage.DISK,
    sqlite3.SQLITE_READONLY: Outage.DISK,
    sqlite3.SQLITE_BUSY: Outage.DATABASE,
    sqlite3.SQLITE_CANTOPEN: Outage.DATABASE,
}
_POSTGRES_DISK_FULL = "53100"


def server_error(request: HttpRequest) -> HttpResponse:
    return outage_response(sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return HttpResponse(render_to_string("413.html", {"most": most}), status=413)
    # Django reports a session that could not be saved as the client's fault.
    return outage_response(exception) or defaults.bad_request(request, exception)


def outage_response(error: BaseException | None) -> HttpResponse | None:
    while error:
        if outage := _outage(error):
            # Without the request, so that nothing in the page can ask the database who this is.
            page = render_to_string("503.html", {"outage": outage})
            headers = {"Retry-After": "10", "Cache-Control": "no-store"}
            return HttpResponse(page, status=503, headers=headers)
        error = error.__context__
    return None


def _outage(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.DISK if error.errno in {errno.ENOSPC, errno.EDQUOT} else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if connection.vendor == "sqlite":
        return _SQLITE.get(getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF)
    full = getattr(error.__cause__, "sqlstate", None) == _POSTGRES_DISK_FULL
    return Outage.DISK if full else Outage.DATABASE
