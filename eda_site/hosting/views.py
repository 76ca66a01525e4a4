"""These views answer health checks and crawlers."""

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

# Searches and filters have no end of addresses.
ROBOTS = """User-agent: *
Disallow: /rules/search/
Disallow: /rules/*/search/
Disallow: /rules/*?
Allow: /$
Allow: /rules/
Allow: /static/
Disallow: /
"""


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(ROBOTS, content_type="text/plain")
