"""These views tell an open page whether its revision has changed. They render nothing."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access


@require_safe
def party_poll(request: HttpRequest, party_id: str) -> HttpResponse:
    return _answer(request, access.party_revision(request, party_id))


@require_safe
def character_poll(request: HttpRequest, character_id: str) -> HttpResponse:
    return _answer(request, access.character_revision(request, character_id))


@require_safe
def play_poll(request: HttpRequest, character_id: str) -> HttpResponse:
    return _answer(request, access.play_revision(request, character_id))


def _answer(request: HttpRequest, revision: str) -> HttpResponse:
    unchanged = request.GET.get("seen") == revision
    return HttpResponse(status=HTTPStatus.NO_CONTENT if unchanged else HTTPStatus.RESET_CONTENT)
