from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def keep_crawlers_off(get_response: Handler) -> Handler:
    """Only the front page and the rules reference belong in a search engine."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path != "/" and not request.path.startswith("/rules/"):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware
