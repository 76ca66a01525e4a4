from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.play.board import Board
from characters.engine.table.calls import Table
from characters.engine.table.rounds import lent_for_initiative
from characters.engine.table.sight import players_sight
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
    lent = lent_for_initiative(table, character.pk) if table and table.scene.fight else ()
    board = Board(record_of(character), lent)
    company = _company_of(character, table) if table else {}
    weapon = board.weapon(logged.report for logged in recent)
    return render_tab(request, character, "play", board=board, weapon=weapon, log=recent, **company)


@require_safe
def log(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    page = log_page(character_log(character), request.GET.get("page"), LOG_PAGE)
    return render_tab(request, character, "log", page=page, log=read_log(page))


def _company_of(character: Character, table: Table) -> dict[str, Any]:
    """The party's table as players see it, even for a GM: this is the screen that gets shown."""
    sight = players_sight(table)
    return {
        "sight": sight,
        "fighter": sight.fighters.get(character.pk),
        "table_log": recent_log_of_others(character),
    }
