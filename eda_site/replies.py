"""This middleware answers htmx in one round trip, and compresses pages."""

from io import BytesIO
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.http.cookie import parse_cookie
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_cache_control, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect, push_url, replace_url

from eda_site.pages import Handler, is_prefetch, local_path, page_on_screen

# A redirect can lead to another, as from a draft's sheet to its review.
MOST_REDIRECTS = 3


class CompressPages(GZipMiddleware):
    """This is Django's compression, which pads against BREACH, for pages alone.

    PDFs, pictures and archives are compressed already.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return super().process_response(request, response) if _is_html(response) else response


def forbid_storing(get_response: Handler) -> Handler:
    """This middleware keeps Back from showing a page whose numbers and one-time keys are spent."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, no_store=True)
        return response

    return middleware


def follow_redirects(get_response: Handler) -> Handler:
    """This middleware answers htmx with the page that a view redirects to.

    It makes the request that the browser would have made, so sessions, messages and access work
    as they do without JavaScript. What cannot be swapped in is left for the browser to load.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        shown = page_on_screen(request)
        if not shown:
            return get_response(request)
        # The view and the other middleware add to it.
        environ = request.META.copy()
        response = get_response(request)
        if not isinstance(response, HttpResponseRedirect):
            return response
        if _may_follow(request, response) and (page := _follow(get_response, environ, response)):
            return _with_history(page, shown)
        return _load_in_browser(response, shown)

    return middleware


def _may_follow(request: HttpRequest, redirect: HttpResponse) -> bool:
    """A visitor may become a guest, but no page's scripts go from one user to another."""
    had_session = getattr(request.session, "row", None)
    session = redirect.cookies.get(settings.SESSION_COOKIE_NAME)
    if redirect.has_header("Clear-Site-Data") or is_prefetch(request):
        return False
    if had_session and session and session.value != had_session.pk:
        return False
    return request.headers.get("HX-Target", "page") == "page"


def _follow(
    get_response: Handler, environ: dict[str, Any], redirect: HttpResponse
) -> HttpResponse | None:
    """Return the page that a redirect leads to, or None if it leads to anything else."""
    response = redirect
    for _ in range(MOST_REDIRECTS):
        if not (address := local_path(response["Location"], "")):
            return None
        earlier = response
        response = get_response(_request_for(address, environ, earlier))
        for name, cookie in earlier.cookies.items():
            response.cookies.setdefault(name, cookie)
        if not isinstance(response, HttpResponseRedirect):
            response["Content-Location"] = address
            return response if _is_page(response) else None
    return None


def _request_for(address: str, environ: dict[str, Any], redirect: HttpResponse) -> HttpRequest:
    parts = urlsplit(address)
    request = WSGIRequest(
        environ
        | {
            "REQUEST_METHOD": "GET",
            # WSGI holds a path's bytes as Latin-1.
            "PATH_INFO": unquote(parts.path, "latin-1"),
            "QUERY_STRING": parts.query,
            "CONTENT_TYPE": "",
            "CONTENT_LENGTH": "0",
            "wsgi.input": BytesIO(),
        }
    )
    request.META["HTTP_HX_CURRENT_URL"] = request.build_absolute_uri(address)
    cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
    cookies |= {name: cookie.value for name, cookie in redirect.cookies.items()}
    request.COOKIES = {name: value for name, value in cookies.items() if value}
    return request


def _with_history(page: HttpResponse, shown: str) -> HttpResponse:
    """Another page gets an entry in the history. The same one under a new query does not."""
    address = page["Content-Location"]
    page["Content-Location"] = address.partition("#")[0]
    if page["Content-Location"] == shown:
        return page
    is_same_path = urlsplit(address).path == urlsplit(shown).path
    return replace_url(page, address) if is_same_path else push_url(page, address)


def _load_in_browser(redirect: HttpResponse, shown: str) -> HttpResponse:
    # Sent to an address that differs only after the "#", a browser loads nothing.
    address = redirect["Location"]
    response = HttpResponseClientRedirect(shown if address.partition("#")[0] == shown else address)
    response.cookies = redirect.cookies
    if redirect.has_header("Clear-Site-Data"):
        response["Clear-Site-Data"] = redirect["Clear-Site-Data"]
    return response


def _is_html(response: HttpResponseBase) -> bool:
    return not response.streaming and response.get("Content-Type", "").startswith("text/html")


def _is_page(response: HttpResponse) -> bool:
    return response.status_code == 200 and _is_html(response) and b'id="page"' in response.content
