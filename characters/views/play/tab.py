"""These views show a character's Play tab and log."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.engine.play.attempts import Edges
from characters.engine.play.board import PlaySheet
from characters.engine.table.clocks import visible_clocks
from characters.engine.table.rounds import initiative_edges_from_allies
from characters.engine.table.sight import TableView, player_view
from characters.models import Character, Party
from characters.queries.play_log import (
    character_log,
    log_page,
    read_log,
    recent_log,
    recent_log_of_others,
)
from characters.queries.records import record_of
from characters.queries.table import scene_of, table_of
from characters.views.sheet import render_tab
from rules.packs import pack_revision_of

LOG_PAGE = 30


@require_safe
def play_tab(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    # Fragments are keyed by it, so it is read before what they show.
    revision = character.revision, pack_revision_of(character.party_id)
    record, recent = record_of(character), recent_log(character)
    context: dict[str, Any] = {"record": record, "revision": revision, "log": recent}
    lent: Edges = ()
    if character.party:
        view, lent = _table_for(character, character.party)
        context |= {"view": view, "fighter": view.fighters.get(character.pk)}
        context["table_log"] = recent_log_of_others(character)
    board = PlaySheet(record, lent)
    # Only a fight asks for it, and it takes every roll's number.
    weapon = partial(board.weapon, [logged.report for logged in recent])
    return render_tab(request, character, "play", board=board, weapon=weapon, **context)


@require_safe
def log(request: HttpRequest, character_id: str) -> HttpResponse:
    character = access.character_play(request, character_id)
    page = log_page(character_log(character), request.GET.get("page"), LOG_PAGE)
    return render_tab(request, character, "log", page=page, log=read_log(page))


def _table_for(character: Character, party: Party) -> tuple[TableView, Edges]:
    """Return the table, and what allies lend to initiative.

    It is as players see it, even for a GM: this is the screen that gets shown.
    """
    scene = scene_of(party.pk)
    if not scene.fight:
        # Outside a fight the tab shows only the clocks, so the other sheets need not be read.
        return TableView(None, {}, [], visible_clocks(scene, with_secrets=False)), ()
    table = table_of(party, scene)
    return player_view(table), initiative_edges_from_allies(table, character.pk)
