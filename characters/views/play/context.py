"""These functions gather what the pages that roll and count have in common."""

import json
from functools import partial
from typing import Any

from characters.engine.play.attempts import Edges
from characters.engine.play.board import PlaySheet
from characters.engine.table.clocks import visible_clocks
from characters.engine.table.rounds import initiative_edges_from_allies
from characters.engine.table.sight import TableView, player_view
from characters.models import Character, Party
from characters.queries.play_log import recent_log
from characters.queries.records import record_of
from characters.queries.table import scene_of, table_of
from rules.packs import pack_revision_of


def board_context(character: Character, lent: Edges = ()) -> dict[str, Any]:
    """Return the character's board, with the values that key its fragments."""
    # A key is read before what it stands for.
    rules = pack_revision_of(character.party_id), json.dumps(character.eda.homebrew)
    board = PlaySheet(record_of(character), lent)
    return {
        "record": board.record,
        "board": board,
        "rules_revision": rules,
        "revision": (character.revision, rules),
        "condition_levels": lambda: [toggle.level for toggle in board.conditions],
    }


def dock_context(character: Character) -> dict[str, Any]:
    """Return the board, the latest moves, and what the GM's fight wants of the character."""
    view, lent = _table_for(character, character.party) if character.party else (None, ())
    context, recent = board_context(character, lent), recent_log(character)
    return context | {
        "log": recent,
        "view": view,
        "fighter": view.fighters.get(character.pk) if view else None,
        # Only a fight asks for it, and it takes every roll's number.
        "weapon": partial(context["board"].weapon, [logged.report for logged in recent]),
    }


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
