"""These queries read a party's fights back from its log."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from characters.engine.play.moves import IllegalMove, Place
from characters.engine.state import Differences, State
from characters.engine.table.calls import Table
from characters.engine.table.scene import Enemy, Pieces
from characters.models import LogLine, Party, SceneChange, StateChange
from characters.queries.play_log import read_log
from characters.queries.table import PIECES, SNAPSHOT, TableSnapshot, table_of


@dataclass(frozen=True)
class LoggedAction:
    """A logged action is a line that stands, together with the lines that came with it."""

    command: object
    # By combatant.
    differences: dict[str, Differences]
    places: dict[str, Place]
    after: Pieces
    # The ids of its lines that hold a hit, and of the hit that it answers.
    hits: list[int]
    answers: int | None


@dataclass(frozen=True)
class LoggedFight:
    """A logged fight is the table before it, its actions, and the table before its end or now."""

    table: Table
    opening: TableSnapshot
    actions: list[LoggedAction]
    closing: TableSnapshot

    @property
    def characters(self) -> list[str]:
        """Return the ids of those who fought, and are still in the party."""
        return [who for who in self.table.records if who in self.closing.states]

    @property
    def enemies(self) -> list[Enemy]:
        """Return each creature that was on the table, as it last was."""
        later = (piece for action in self.actions for piece in action.after.values())
        pieces = (*self.opening.scene.pieces, *later, *self.closing.scene.pieces)
        return list({piece.id: piece for piece in pieces if isinstance(piece, Enemy)}.values())


def first_lines(party: Party) -> QuerySet[LogLine]:
    """Return the line with which each of the party's fights began, the latest first."""
    return _edges(party).filter(command__do="begin").order_by("-pk")


def logged_fight(party: Party, first_line: int | None = None) -> LoggedFight:
    """Read the fight that began with this line, or else the latest.

    One that the first release began has no opening, so it is read as it stands.
    """
    table, firsts = table_of(party), first_lines(party)
    first = (firsts.filter(pk=first_line) if first_line else firsts).first()
    if not first:
        if first_line or not table.scene.fight:
            raise IllegalMove("There is no such fight in the party's log.")
        return LoggedFight(table, TableSnapshot.of(table), [], TableSnapshot.of(table))
    last = _edges(party).filter(pk__gt=first.pk).order_by("pk").first()
    lines = party.log.filter(pk__gte=first.pk, undone_at=None, is_part=False)
    return LoggedFight(
        table,
        SNAPSHOT.validate_python(first.change.snapshot),
        _actions(lines.filter(pk__lt=last.pk) if last else lines),
        SNAPSHOT.validate_python(last.change.snapshot) if last else TableSnapshot.of(table),
    )


def _edges(party: Party) -> QuerySet[LogLine]:
    lines = party.log.filter(kind="fight", undone_at=None, change__snapshot__isnull=False)
    return lines.select_related("change")


def _actions(heads: QuerySet[LogLine]) -> list[LoggedAction]:
    changes = SceneChange.objects.filter(line__in=heads).prefetch_related("moves").in_bulk()
    groups = [
        [*(part for part in change.moves.all() if part.is_part), head]
        if (change := changes.get(head.pk))
        else [head]
        for head in heads.order_by("pk")
    ]
    written: dict[int, dict[str, int]] = defaultdict(dict)
    party_ids = {lines[-1].party_id for lines in groups}
    rows = StateChange.objects.filter(
        action__log_line__party__in=party_ids,
        action__log_line__pk__range=(min(line.pk for line in groups[0]), groups[-1][-1].pk),
    )
    for line, name, amount in rows.values_list("action__log_line", "counter", "amount"):
        written[line][name] = written[line].get(name, 0) + amount
    return [_action(lines, changes.get(lines[-1].pk), written) for lines in groups]


def _action(
    lines: list[LogLine], change: SceneChange | None, written: dict[int, dict[str, int]]
) -> LoggedAction:
    logged = read_log(sorted(lines, key=lambda line: line.pk))
    before, after = (PIECES.validate_python(getattr(change, n, {})) for n in ("before", "after"))
    totals: dict[str, State] = defaultdict(State)
    for line in lines:
        if line.character_id:
            totals[line.character_id] = totals[line.character_id].after(written[line.pk])
    differences = {who: dict(total.counters) for who, total in totals.items()}
    for n, piece in after.items():
        if isinstance(piece, Enemy):
            was = before[n]
            differences[str(n)] = (was.state if isinstance(was, Enemy) else State()).change_to(
                piece.state
            )
    return LoggedAction(
        lines[-1].command,
        differences,
        {
            e.line.character_id: e.report.place
            for e in logged
            if e.line.character_id and e.report.place
        },
        after,
        [each.line.pk for each in logged if each.report.blow],
        lines[-1].answers,
    )
