"""These actions ask characters for a roll, and let their answers fill clocks."""

from dataclasses import dataclass, replace

from characters.engine.combat.commands import Roll
from characters.engine.play.moves import IllegalMove, Report
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.clocks import filled_by
from characters.engine.table.course import Event
from characters.engine.table.scene import Clock, Pieces, RollRequest
from characters.engine.words import listed


@dataclass(frozen=True)
class OpenRequest:
    """An open request is one that the GM has made, with the answers that have come in."""

    request: RollRequest
    title: str
    # By the id of each character who is asked and still here. None has yet to roll.
    answers: dict[str, Event | None]

    @property
    def awaited(self) -> list[str]:
        return [who for who, answer in self.answers.items() if not answer]


def ask(table: Table, request: RollRequest) -> GmAction:
    """Ask the characters that the request names or, if it names none, all."""
    request = replace(request, who=request.who or tuple(table.records))
    names = listed(table.record(who).persona.name for who in request.who)
    for clock in filter(None, (request.clock, request.danger)):
        table.scene.find(Clock, clock)
    if not request.key.startswith(("attribute:", "skill:")) or not (
        title := _title(table, request)
    ):
        raise IllegalMove("Nobody in the party can roll that.")
    report = Report("roll", f"The GM asks for {title}", names)
    return GmAction(report, table.scene.numbered([request]), secret=False)


def close(table: Table, request_id: int) -> GmAction:
    title = _title(table, table.scene.find(RollRequest, request_id))
    return GmAction(Report("change", f"The request for {title}", "Closed"), {request_id: None})


def open_requests(table: Table) -> list[OpenRequest]:
    return [_open(table, request) for request in table.scene.all(RollRequest)]


def as_asked(table: Table, command: Roll) -> Roll:
    """Return the roll with the request's check and difficulty, unless it is not awaited."""
    request = table.scene.get(command.request)
    if not isinstance(request, RollRequest) or command.who not in _open(table, request).awaited:
        raise IllegalMove("The GM is not waiting for that roll.")
    return replace(
        command, with_=request.key, needs=request.needs, edge=command.edge or request.edge
    )


def clocks_filled(table: Table, request_id: int, answer: Report) -> Pieces:
    request = table.scene.find(RollRequest, request_id)
    return filled_by(table, answer.throws[0], request.clock, request.danger)


def _open(table: Table, request: RollRequest) -> OpenRequest:
    events = (e for e in table.course.events if e.report.request == request.id and not e.undone)
    given = {event.character: event for event in events}
    answers = {who: given.get(who) for who in request.who if who in table.records}
    return OpenRequest(request, _title(table, request), answers)


def _title(table: Table, request: RollRequest) -> str:
    kind, _, slug = request.key.partition(":")
    rule = (table.book.attributes if kind == "attribute" else table.book.trainable).get(slug)
    return rule.name if rule and request.who else ""
