"""These views show a character's Play tab, the lists that open from it, and the log."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.queries.play_log import character_log, log_page, read_log, recent_log_of_others
from characters.views.play.context import board_context
from characters.views.sheet import character_context, render_tab
from eda_site.pages import render_panel

LOG_PAGE = 30


@require_safe
def play_tab(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    context = board_context(character)
    context["table_log"] = recent_log_of_others(character, count=2)
    return render_tab(request, character, "play", **context)


@require_safe
def untrained(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    return render_panel(request, "play/untrained.html", character_context(character))


@require_safe
def afflictions(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    context = board_context(character) | {"character": character}
    return render_panel(request, "play/afflictions.html", context)


@require_safe
def log(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    page = log_page(character_log(character), request.GET.get("page"), LOG_PAGE)
    return render_tab(request, character, "log", page=page, log=read_log(page))
