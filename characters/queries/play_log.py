"""The log of play, latest first."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from pydantic import TypeAdapter

from characters.engine.play.moves import Report
from characters.models import Character, LogLine, Party

REPORT = TypeAdapter(Report)


@dataclass(frozen=True)
class Logged:
    line: LogLine
    report: Report


def character_log(character: Character) -> QuerySet[LogLine]:
    return LogLine.objects.filter(character=character).order_by("-id")


def party_log(party: Party, *, with_secrets: bool) -> QuerySet[LogLine]:
    lines = LogLine.objects.filter(party=party).order_by("-id")
    return lines if with_secrets else lines.filter(secret=False)


def read_log(lines: Iterable[LogLine]) -> list[Logged]:
    return [Logged(line, REPORT.validate_python(line.report)) for line in lines]
