"""The log of play, latest first."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from pydantic import TypeAdapter

from characters.engine.play.moves import Report
from characters.models import Character, LogLine, Party

REPORT = TypeAdapter(Report)
FRESH_FOR = timedelta(seconds=30)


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
