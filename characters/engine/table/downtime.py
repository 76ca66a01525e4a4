"""This action of the GM's passes the same days of downtime for several characters."""

from collections.abc import Collection

from characters.engine.play.downtime import Downtime, spend_downtime
from characters.engine.play.moves import IllegalMove, Report
from characters.engine.table.calls import GmAction, Table
from characters.engine.table.summons import with_days_passed
from characters.engine.words import listed


def party_downtime(
    table: Table, downtime: Downtime, resting: Collection[str], cared_for: Collection[str]
) -> GmAction:
    moves, names = [], []
    for who in resting:
        record = table.record(who)
        names.append(record.persona.name)
        try:
            moves.append((who, spend_downtime(record, downtime, cared_for=who in cared_for)))
        except IllegalMove as reason:
            raise IllegalMove(f"{record.persona.name}: {reason}") from reason
    report = Report("rest", downtime.title, listed(names))
    rest = GmAction(report, moves=tuple(moves), secret=False)
    return with_days_passed(rest, table.scene, downtime.days)
