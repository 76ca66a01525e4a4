"""The link itself, which is the same in every game."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from characters import access
from characters.files.portraits import MEDIA_TYPE
from characters.models import Character, ShareLink
from characters.operations import sharing
from characters.printing.binding import Document
from characters.queries.keepsakes import portrait_of
from characters.views import paper
from characters.views.asking import intent_of
from characters.views.sharing import eda
from eda_site.pages import is_in_panel, render_panel


class Game(NamedTuple):
    """What a game shows to whoever has the link: never the character file or the journal."""

    page: Callable[[HttpRequest, Character], HttpResponse]
    document: Callable[[HttpRequest, Character], Document]


# By the name under which a Character has the game's part.
GAMES = {"eda": Game(eda.page, eda.document)}


@require_http_methods(["GET", "HEAD", "POST"])
def share(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_own(request, character_id)
    if request.method == "POST":
        change = sharing.share if "on" in request.POST else sharing.stop_sharing
        change(character, intent_of(request))
        if not is_in_panel(request):
            return redirect("share", character.pk)
    link = ShareLink.objects.filter(character=character).first()
    path = reverse("shared", args=[link.secret]) if link else None
    return render_panel(request, "sharing/share.html", {"character": character, "path": path})


@require_safe
def shared(request: HttpRequest, secret: str) -> HttpResponse:
    character = access.shared_character(secret)
    return _game_of(character).page(request, character)


@require_safe
def pdf(request: HttpRequest, secret: str) -> HttpResponse:
    character = access.shared_character(secret)
    return paper.send_pdf(request, _game_of(character).document(request, character), character.name)


@require_safe
def portrait(request: HttpRequest, secret: str) -> HttpResponse:
    if not (jpeg := portrait_of(access.shared_character(secret))):
        raise Http404
    return HttpResponse(jpeg, content_type=MEDIA_TYPE)


def _game_of(character: Character) -> Game:
    return next(game for part, game in GAMES.items() if hasattr(character, part))
