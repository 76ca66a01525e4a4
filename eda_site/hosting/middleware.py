"""This middleware turns away crawlers, other charsets and requests past a rate limit."""

import codecs

from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from eda_site.limits import MEGABYTES, UPLOADS, OverLimit, client_of, spend
from eda_site.pages import Handler

_MEGABYTE = 1_000_000


def add_robots_header(get_response: Handler) -> Handler:
    """Only the front page and the rules reference belong in a search engine."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path != "/" and not request.path.startswith("/rules/"):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware


def require_utf8(get_response: Handler) -> Handler:
    """Django obeys a request's charset, and some can spell what no page or database can hold."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            raise BadRequest("Forms are sent in UTF-8.")
        return get_response(request)

    return middleware


class RateLimitMiddleware(MiddlewareMixin):
    """This middleware counts uploads to any view, and answers 429 for any limit passed."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.content_type != "multipart/form-data" or not request.FILES:
            return None
        size = sum(file.size or 0 for _, files in request.FILES.lists() for file in files)
        try:
            with transaction.atomic():
                spend(UPLOADS, client_of(request))
                spend(MEGABYTES, client_of(request), round(size / _MEGABYTE))
        except OverLimit as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OverLimit):
            return None
        response = render(request, "429.html", {"refusal": error}, status=429)
        response["Retry-After"] = error.seconds
        return response
