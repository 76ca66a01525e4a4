"""These helpers let one view serve a whole page, an htmx refresh of it, or a panel."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import reselect, retarget
from django_htmx.middleware import HtmxDetails

Handler = Callable[[HttpRequest], HttpResponse]
View = Callable[..., HttpResponse]

# A form shown again with its errors.
UNPROCESSABLE = 422


def page_on_screen(request: HttpRequest) -> str | None:
    """Return the path and query of the page from which htmx sent this request."""
    try:
        shown = HtmxDetails(request).current_url_abs_path
    except ValueError:  # It is no address at all.
        return None
    # Sent to an address that differs only after the "#", a browser scrolls and loads nothing.
    return shown.partition("#")[0] if shown and _is_ours(shown) else None


def _is_ours(path: str) -> bool:
    return (
        path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    )


def is_in_panel(request: HttpRequest) -> bool:
    shown = page_on_screen(request)
    return shown is not None and urlsplit(shown).path != request.path


def render_panel(
    request: HttpRequest, template: str, context: Mapping[str, Any], status: int = 200
) -> HttpResponse:
    """Render a template that extends `frame`: over the page on screen, or as a page itself."""
    in_panel = is_in_panel(request)
    frame = "parts/panel.html" if in_panel else "parts/panel_page.html"
    response = render(request, template, {**context, "frame": frame}, status=status)
    return reselect(retarget(response, "#panel-body"), "#panel-body") if in_panel else response


def way_back(request: HttpRequest, default: str = "/") -> str:
    """Return the page that the player was looking at: under the panel, or holding the form."""
    back = page_on_screen(request) if is_in_panel(request) else request.POST.get("back")
    return local_path(back, default)


def local_path(path: str | None, default: str = "/") -> str:
    """Return the path if it is on this site, or else the default, to prevent an open redirect."""
    return path if path and _is_ours(path) else default


def go_back(request: HttpRequest, default: str = "/") -> HttpResponse:
    return HttpResponseRedirect(way_back(request, default))


def is_prefetch(request: HttpRequest) -> bool:
    """Whether the page is fetched ahead. Nobody may ever see it, so it must have no effect."""
    return request.headers.get("Purpose") == "prefetch"
