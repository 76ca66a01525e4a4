from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from eda_site.limits import OverLimit

Handler = Callable[[HttpRequest], HttpResponse]


def keep_crawlers_off(get_response: Handler) -> Handler:
    """Only the front page and the rules reference belong in a search engine."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path != "/" and not request.path.startswith("/rules/"):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware


class ShowLimits(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OverLimit):
            return None
        response = render(request, "429.html", {"refusal": error}, status=429)
        response["Retry-After"] = error.seconds
        return response
