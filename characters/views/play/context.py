"""These functions gather what the pages that roll and count have in common."""

import json
from functools import cache, partial
from typing import Any

from characters.engine.play import pools
from characters.engine.play.board import PlaySheet
from characters.engine.record import Record
from characters.engine.state import SOLO
from characters.engine.table.calls import Table
from characters.engine.table.clocks import visible_clocks
from characters.engine.table.scene import RollRequest, Scene
from characters.engine.table.sight import player_view
from characters.engine.turn.companions import companion_ids
from characters.engine.turn.prompts import PlayerTurn
from characters.models import Character, Party
from characters.queries.play_log import recent_log
from characters.queries.records import record_of
from characters.queries.table import scene_of, table_of
from rules.packs import pack_revision_of


def board_context(character: Character) -> dict[str, Any]:
    """Return the character's board, with the values that key its fragments."""
    # A key is read before what it stands for.
    pack = pack_revision_of(character.party_id)
    rules = pack, json.dumps(character.eda.homebrew)
    board = PlaySheet(record_of(character, pack))
    return {
        "record": board.record,
        "board": board,
        "rules_revision": rules,
        "revision": (character.revision, rules),
        "all_but_pools": lambda: (rules, character.party_id, _all_but_pools(board.record)),
        "condition_levels": lambda: [toggle.level for toggle in board.conditions],
    }


def _all_but_pools(record: Record) -> tuple[object, ...]:
    """Return a key for what shows no HP or IP, so that a tap on those need not render it again."""
    counters = {name: n for name, n in record.state.counters.items() if name not in pools.COUNTERS}
    return record.build.choices, len(record.build.entries), counters, record.sheet.status


def dock_context(character: Character, record: Record) -> dict[str, Any]:
    """Return what the table wants of the character, and their latest moves.

    It is as players see it, even for a GM: this is the screen that gets shown. Each function is
    called only by a page that shows what it returns.
    """
    party = character.party
    scene = scene_of(party.pk) if party else Scene()
    companions = companion_ids(scene, character.pk)
    recent = cache(partial(recent_log, character, companions))
    table = (
        table_of(party, scene)
        if party and (companions or _is_astir(party, scene, record))
        else None
    )
    alone = Table.alone(character.pk, record)
    return {
        "turn": PlayerTurn(
            table if table and character.pk in table.records else alone, character.pk
        ),
        "turn_revision": party.revision if party and table else "",
        "recent": recent,
        "has_fresh_line": lambda: any(logged.is_fresh for logged in recent()[:1]),
        "order": lambda: player_view(table) if table and scene.fight else None,
        "clocks": partial(visible_clocks, scene, with_secrets=False),
        "weapon": lambda: PlaySheet(record).weapon([logged.report for logged in recent()]),
    }


def _is_astir(party: Party, scene: Scene, record: Record) -> bool:
    """Say whether the other sheets must be read: in a fight, or while a roll or a hit waits."""
    is_fighting = scene.fight or record.state[SOLO[0]]
    return bool(is_fighting or scene.all(RollRequest)) or party.log.filter(waiting=True).exists()
