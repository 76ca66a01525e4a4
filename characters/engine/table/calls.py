"""A Call: all that one action of the GM's changes, with its account for the log."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from characters.engine.play.moves import Move, NotNow, Report
from characters.engine.record import Record
from characters.engine.table.course import Course
from characters.engine.table.scene import Pieces, Scene
from rules.book import Rulebook
from rules.switches import Switches


@dataclass(frozen=True)
class Table:
    """All that the GM's calls are judged by."""

    book: Rulebook
    switches: Switches
    scene: Scene = field(default_factory=Scene)
    course: Course = field(default_factory=Course)
    # The party's characters, by id.
    records: Mapping[str, Record] = field(default_factory=dict)
    last_line: int = 0

    def record(self, character: str) -> Record:
        if character not in self.records:
            raise NotNow("That character is no longer in the party.")
        return self.records[character]


@dataclass(frozen=True)
class Call:
    report: Report
    pieces: Pieces = field(default_factory=dict)
    # For characters, by id and in order.
    moves: tuple[tuple[str, Move], ...] = ()
    who: str = "GM"
    # A line is for GMs alone unless a rule says otherwise.
    secret: bool = True


def bookkeeping(title: str, upshot: str, pieces: Pieces, lines: Iterable[str] = ()) -> Call:
    """Players see its outcome on the table, if they may, and never its line."""
    return Call(Report("change", title, upshot, lines=tuple(lines)), pieces)


class Moves:
    """Moves for several characters, each made on the state that the last one left."""

    def __init__(self, table: Table) -> None:
        self.records = dict(table.records)
        self.made: tuple[tuple[str, Move], ...] = ()

    def make(self, character: str, decide: Callable[[Record], Move]) -> Move:
        """One that rolls nothing and changes nothing is left out of the log."""
        record = self.records[character]
        move = decide(record)
        if move.differences or move.report.throws:
            self.made += ((character, move),)
        if move.differences:
            state = record.state.after(move.differences)
            self.records[character] = Record(record.build, state, record.persona)
        return move
