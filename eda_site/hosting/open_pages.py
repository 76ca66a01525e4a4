"""This middleware reloads a page of version 0.1 that has stayed open through an upgrade.

Its scripts would put today's markup under its old styles. A later version's pages see to
themselves, in static/js/arrival.js.
"""

from django.http import HttpRequest, HttpResponse

from eda_site.pages import Handler, page_on_screen


def reload_first_release_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_old = "Eda-Fragments" not in request.headers and _refreshes_the_page(request, response)
        # Those pages store no prose, so a reload could lose what is being typed.
        if is_old and b"<textarea" not in response.content:
            response["HX-Refresh"] = "true"
        return response

    return middleware


def _refreshes_the_page(request: HttpRequest, response: HttpResponse) -> bool:
    """Say whether a poll or a finished action is answered with the page that is on screen."""
    shown = page_on_screen(request)
    if not shown or response.status_code != 200 or response.streaming:
        return False
    return request.headers.get("HX-Trigger") == "poll" or response.get("Content-Location") == shown
