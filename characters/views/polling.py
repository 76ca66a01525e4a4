"""Has it changed since the page was made? One query, and nothing rendered."""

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
    """A party's revision changes with its table, and with each of its characters."""
    bare = access.readable_characters(request).select_related(None).select_related("party")
    character = get_object_or_404(bare, pk=character_id)
    return _answer(request, (character.party or character).revision)


def _answer(request: HttpRequest, revision: str) -> HttpResponse:
    unchanged = request.GET.get("seen") == revision
    return HttpResponse(status=HTTPStatus.NO_CONTENT if unchanged else HTTPStatus.RESET_CONTENT)
