from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.play.board import Board
from characters.queries.play_log import character_log, read_log
from characters.queries.records import record_of
from characters.views.sheet import render_tab

RECENT_LINES = 6
LOG_PAGE = 30


@require_safe
def play_tab(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    recent = read_log(character_log(character)[:RECENT_LINES])
    return render_tab(request, character, "play", board=Board(record_of(character)), log=recent)


@require_safe
def log(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    page = Paginator(character_log(character), LOG_PAGE).get_page(request.GET.get("page"))
    return render_tab(request, character, "log", page=page, log=read_log(page))
