"""What one tap does to a piece, each under a name that a button can send."""

from dataclasses import replace

from characters.engine.play.moves import NotNow
from characters.engine.table import clocks, enemies
from characters.engine.table.calls import Call, Table, bookkeeping
from characters.engine.table.scene import Clock, Enemy, Kept


def tap(table: Table, piece_id: int, name: str) -> Call:
    match name, table.scene.get(piece_id):
        case _, None:
            raise NotNow("That is no longer on the table.")
        case "fill" | "empty", Clock():
            return clocks.fill(table, piece_id, 1 if name == "fill" else -1)
        case "show" | "hide", Clock() | Enemy() as piece:
            upshot = "Shown to the players" if name == "show" else "Kept secret"
            return bookkeeping(
                piece.name, upshot, {piece_id: replace(piece, secret=name == "hide")}
            )
        case "remove", Clock() | Enemy() | Kept() as piece:
            return bookkeeping(piece.name, "Removed", {piece_id: None})
        case "keep", Enemy():
            return enemies.keep(table, piece_id)
        case "field", Kept() as kept:
            return enemies.add(table, kept, 1, secret=False)
    raise NotNow("That is not something that can be changed here.")
