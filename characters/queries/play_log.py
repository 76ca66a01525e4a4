"""The log of play, latest first."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet, Sum
from django.utils import timezone
from pydantic import TypeAdapter

from characters.engine.play.moves import Report
from characters.engine.play.pools import COUNTERS, PoolChange, Shift
from characters.models import Character, LogLine, Party

SHIFTS = TypeAdapter(tuple[Shift, ...])
REPORT = TypeAdapter(Report)
FRESH_FOR = timedelta(seconds=30)
RECENT_LINES = 6


@dataclass(frozen=True)
class Logged:
    line: LogLine
    report: Report

    @property
    def is_fresh(self) -> bool:
        return not self.line.undone_at and timezone.now() - self.line.at < FRESH_FOR


def character_log(character: Character) -> QuerySet[LogLine]:
    return LogLine.objects.filter(character=character).order_by("-id")


def party_log(party: Party, *, with_secrets: bool) -> QuerySet[LogLine]:
    lines = LogLine.objects.filter(party=party).order_by("-id")
    return lines if with_secrets else lines.filter(secret=False)


def read_log(lines: Iterable[LogLine]) -> list[Logged]:
    return [Logged(line, REPORT.validate_python(line.report)) for line in lines]


def recent_log(character: Character) -> list[Logged]:
    return read_log(character_log(character)[:RECENT_LINES])


def recent_log_of_others(character: Character) -> list[Logged]:
    """What the rest of its party has done in the open."""
    if not character.party:
        return []
    lines = party_log(character.party, with_secrets=False).exclude(character=character)
    return read_log(lines[:RECENT_LINES])


def pool_changes(character: Character) -> list[PoolChange]:
    """All that has borne on HP, IP and temporary HP, oldest first."""
    differences: defaultdict[int, dict[str, int]] = defaultdict(dict)
    rows = character.state_changes.filter(counter__in=COUNTERS).values_list("action", "counter")
    for action, name, amount in rows.annotate(Sum("amount")):
        differences[action][name] = amount
    shifts, void = {}, set()
    for action, asked, undo in character.log.values_list("action", "report__shifts", "undone_in"):
        if asked:
            shifts[action] = SHIFTS.validate_python(asked)
        if undo:
            void |= {action, undo}
    return [
        PoolChange(differences[action], shifts.get(action, ()), action in void)
        for action in sorted({*differences, *shifts})
    ]
