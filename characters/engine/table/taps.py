"""This module maps the name that a button sends to an action on one piece."""

from dataclasses import replace

from characters.engine.play.moves import IllegalMove
from characters.engine.table import clocks, enemies, requests
from characters.engine.table.calls import GmAction, Table, secret_action
from characters.engine.table.scene import Clock, Enemy, EnemyTemplate, RollRequest


def tap(table: Table, piece_id: int, name: str) -> GmAction:
    match name, table.scene.get(piece_id):
        case _, None:
            raise IllegalMove("That is no longer on the table.")
        case "fill" | "empty", Clock():
            return clocks.fill(table, piece_id, 1 if name == "fill" else -1)
        case "show" | "hide", Clock() | Enemy() as piece:
            upshot = "Shown to the players" if name == "show" else "Hidden from the players"
            return secret_action(
                piece.name, upshot, {piece_id: replace(piece, secret=name == "hide")}
            )
        case "remove", Clock() | Enemy() | EnemyTemplate() as piece:
            return secret_action(piece.name, "Removed", {piece_id: None})
        case "show-all" | "hide-all" | "remove-all", Enemy():
            return _tap_group(table, piece_id, name.removesuffix("-all"))
        case "remove", RollRequest():
            return requests.close(table, piece_id)
        case "keep", Enemy():
            return enemies.save_template(table, piece_id)
        case "field", EnemyTemplate() as template:
            return enemies.add(table, template, 1, secret=False)
    raise IllegalMove("That is not something that can be changed here.")


def _tap_group(table: Table, enemy_id: int, name: str) -> GmAction:
    group = enemies.group_of(table, enemy_id)
    actions = [tap(table, enemy.id, name) for enemy in group]
    pieces = {n: piece for action in actions for n, piece in action.pieces.items()}
    return secret_action(f"{group[0].group} × {len(group)}", actions[0].report.upshot, pieces)
