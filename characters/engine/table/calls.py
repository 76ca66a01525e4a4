"""This module defines the table, and the GM's action that every rule of the table returns."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from characters.engine.combat.commands import Command
from characters.engine.play.moves import IllegalMove, Move, Report
from characters.engine.record import Record
from characters.engine.table.course import FightProgress
from characters.engine.table.scene import Pieces, Scene
from rules.book import Rulebook
from rules.switches import Switches


@dataclass(frozen=True)
class Table:
    """A table is all that the GM's actions are judged by: rules, scene, fight and characters."""

    book: Rulebook
    switches: Switches
    scene: Scene = field(default_factory=Scene)
    course: FightProgress = field(default_factory=FightProgress)
    # The party's characters, by id.
    records: Mapping[str, Record] = field(default_factory=dict)
    last_line: int = 0

    @classmethod
    def alone(cls, character: str, record: Record) -> "Table":
        """Return a table at which one character sits alone, under their own rules."""
        return cls(record.build.book, record.build.switches, records={character: record})

    def record(self, character: str) -> Record:
        if character not in self.records:
            raise IllegalMove("That character is no longer in the party.")
        return self.records[character]


@dataclass(frozen=True)
class GmAction:
    """A GM's action is all that one decision changes on the table, with its report."""

    report: Report
    pieces: Pieces = field(default_factory=dict)
    # For combatants, by id and in order. A creature's has been made on its piece.
    moves: tuple[tuple[str, Move], ...] = ()
    who: str = "GM"
    # A line is for GMs alone unless a rule says otherwise.
    secret: bool = True
    # Where the report is that of one combatant's move, which is then not among `moves`.
    actor: str = ""
    move: Move | None = None
    # What was played, with its dice.
    command: Command | None = None


def secret_action(title: str, upshot: str, pieces: Pieces, lines: Iterable[str] = ()) -> GmAction:
    """Return an action whose result players may see on the table, but never in their log."""
    return GmAction(Report("change", title, upshot, lines=tuple(lines)), pieces)


class MoveBatch:
    """A batch holds moves for several characters, each made on the state that the last left."""

    def __init__(self, table: Table) -> None:
        self.records = dict(table.records)
        self.made: tuple[tuple[str, Move], ...] = ()

    def make(self, character: str, decide: Callable[[Record], Move]) -> Move:
        """Make a move. One that rolls nothing and changes nothing is left out of the log."""
        record = self.records[character]
        move = decide(record)
        if move.differences or move.report.throws:
            self.made += ((character, move),)
        if move.differences:
            state = record.state.after(move.differences)
            self.records[character] = Record(record.build, state, record.persona)
        return move


# These names were released, and programs may use them.
Call = GmAction
Moves = MoveBatch
bookkeeping = secret_action
