"""These views show a character's Play tab and log."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.play.board import PlaySheet
from characters.engine.table.calls import Table
from characters.engine.table.rounds import initiative_edges_from_allies
from characters.engine.table.sight import player_view
from characters.models import Character
from characters.queries.play_log import (
    character_log,
    log_page,
    read_log,
    recent_log,
    recent_log_of_others,
)
from characters.queries.records import record_of
from characters.queries.table import table_of
from characters.views.sheet import render_tab

LOG_PAGE = 30


@require_safe
def play_tab(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    recent = recent_log(character)
    table = table_of(character.party) if character.party else None
    lent = initiative_edges_from_allies(table, character.pk) if table and table.scene.fight else ()
    board = PlaySheet(record_of(character), lent)
    party_context = _party_context(character, table) if table else {}
    weapon = board.weapon(logged.report for logged in recent)
    return render_tab(
        request, character, "play", board=board, weapon=weapon, log=recent, **party_context
    )


@require_safe
def log(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    page = log_page(character_log(character), request.GET.get("page"), LOG_PAGE)
    return render_tab(request, character, "log", page=page, log=read_log(page))


def _party_context(character: Character, table: Table) -> dict[str, Any]:
    """Return the table as players see it, even for a GM: this is the screen that gets shown."""
    view = player_view(table)
    return {
        "view": view,
        "fighter": view.fighters.get(character.pk),
        "table_log": recent_log_of_others(character),
    }
