"""These queries read the log of play: its lines, latest first, and what they did to the pools."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum
from django.utils import timezone
from pydantic import TypeAdapter

from characters.engine.consequences import NewMaximum
from characters.engine.play.moves import Report
from characters.engine.play.pools import COUNTERS, PoolAdjustment, PoolChange
from characters.engine.state import DEAD
from characters.models import Character, LogLine, Party, SceneChange, StateChange

SHIFTS = TypeAdapter(tuple[PoolAdjustment, ...])
REPORT = TypeAdapter(Report)
FRESH_FOR = timedelta(seconds=30)
RECENT_LINES = 6
# How many of a party's lines are searched for the recent ones of others.
_LATELY = 200
# How many actions a replay reads at a time. Most need only the first few.
FIRST_BATCH, LARGEST_BATCH = 25, 800


@dataclass(frozen=True)
class LineWithReport:
    """This pairs a line of the log with its parsed report, for a page to show."""

    line: LogLine
    report: Report
    # The lines that came with it, oldest first, where a page folds them inside it.
    parts: tuple["LineWithReport", ...] = ()

    @property
    def part_count(self) -> int:
        return len(self.parts)

    @property
    def is_fresh(self) -> bool:
        return not self.line.undone_at and timezone.now() - self.line.at < FRESH_FOR

    @property
    def player_may_undo(self) -> bool:
        """A GM's line of history or word of death stands, like another's action but a treatment."""
        wrote_history = self.line.character_id and (self.line.fumbled or self.report.kind == "use")
        is_anothers = self.line.is_part and not self.report.healer
        is_gms = self.line.by_gm and (wrote_history or self.says_dead)
        return not (self.line.undone_at or is_anothers or is_gms)

    @property
    def says_dead(self) -> bool:
        return (DEAD, 1) in self.report.assigned

    @property
    def is_in_players_place(self) -> bool:
        """An enemy's hit is written by the GM too, but is nothing that the player would do."""
        is_enemys = self.line.is_part and self.report.kind == "hit"
        return bool(self.line.by_gm and self.line.character_id and not is_enemys)

    @property
    def is_secret_roll(self) -> bool:
        """The GM's other lines are kept from the players too, as a matter of course."""
        return self.line.secret and bool(self.report.throws) and self.report.kind != "hit"

    @property
    def needs_name(self) -> bool:
        """A party's log names who made each line, but for the GM's announcements."""
        return bool(self.line.character_id or self.report.throws or self.report.enemy is not None)


def character_log(character: Character) -> QuerySet[LogLine]:
    return LogLine.objects.filter(character=character).exclude(kind="upkeep").order_by("-id")


def own_line(character: Character, number: int, companions: Collection[int] = ()) -> LogLine | None:
    """Return the line of a character, or of these companions, with this id or `public_id`."""
    own = _numbered(LogLine.objects.filter(character=character), number)
    return own or _numbered(_companions_log(character, companions), number)


def _companions_log(character: Character, companions: Collection[int]) -> QuerySet[LogLine]:
    if not (companions and character.party):
        return LogLine.objects.none()
    lately = party_log(character.party, with_secrets=False).values("pk")[:_LATELY]
    lines = LogLine.objects.filter(pk__in=lately, character=None, report__enemy__in=companions)
    return lines.order_by("-id")


def line_id_of(number: int) -> int | None:
    """Return the id of the line that has this id, or this `public_id`."""
    line = _numbered(LogLine.objects.only("pk"), number)
    return line.pk if line else None


def _numbered(lines: QuerySet[LogLine], number: int) -> LogLine | None:
    by_key = lines.filter(key=UUID(int=number)).last() if 0 <= number < 2**128 else None
    return by_key or lines.filter(pk=number).first()


def party_log(party: Party, *, with_secrets: bool) -> QuerySet[LogLine]:
    lines = LogLine.objects.filter(party=party).exclude(kind="upkeep").order_by("-id")
    return lines if with_secrets else lines.filter(secret=False)


def read_log(lines: Iterable[LogLine]) -> list[LineWithReport]:
    return [LineWithReport(line, REPORT.validate_python(line.report)) for line in lines]


def party_actions(party: Party, *, with_secrets: bool) -> QuerySet[LogLine]:
    """Return a party's log with one line for each action.

    A part stays a line of its own if the reader cannot see its head, or if that cannot undo it.
    """
    heads = party_log(party, with_secrets=with_secrets).filter(
        Q(character=None) | Q(character__party=party), change__moves=OuterRef("pk")
    )
    stands_alone = ~Exists(heads.filter(undone_at=None)) & (Q(undone_at=None) | ~Exists(heads))
    return party_log(party, with_secrets=with_secrets).filter(Q(is_part=False) | stands_alone)


def read_actions(lines: Iterable[LogLine], *, with_secrets: bool) -> list[LineWithReport]:
    """Read these lines of `party_actions`, each with its parts."""
    heads = read_log(lines)
    parts: defaultdict[int, list[LineWithReport]] = defaultdict(list)
    links = SceneChange.moves.through.objects.filter(
        scenechange__in=[head.line.pk for head in heads if head.line.command],
        logline__party=F("scenechange__line__party"),
    ).exclude(logline__kind="upkeep")
    shown = links if with_secrets else links.filter(logline__secret=False)
    in_order = shown.select_related("logline").order_by("logline_id")
    # A hit is written before the attack that dealt it, and reads better after.
    for link in sorted(in_order, key=lambda link: link.logline.kind == "hit"):
        parts[link.scenechange_id] += read_log([link.logline])
    return [replace(head, parts=tuple(parts[head.line.pk])) for head in heads]


def recent_log(character: Character, companions: Collection[int] = ()) -> list[LineWithReport]:
    """Return the latest lines of a character, and of these companions of theirs."""
    logs = character_log(character), _companions_log(character, companions)
    lines = [line for log in logs for line in log[:RECENT_LINES]]
    return read_log(sorted(lines, key=lambda line: -line.pk)[:RECENT_LINES])


def recent_log_of_others(character: Character, count: int = RECENT_LINES) -> list[LineWithReport]:
    """Return what the rest of the character's party has lately done in the open."""
    if not character.party:
        return []

    def latest(lines: QuerySet[LogLine]) -> list[LogLine]:
        lately = LogLine.objects.filter(pk__in=lines.values("pk")[:_LATELY]).order_by("-id")
        return list(lately.exclude(character=character)[:count])

    # Folding parts into their actions is a costly query, and often there are none.
    lines = latest(party_log(character.party, with_secrets=False))
    if any(line.is_part for line in lines):
        lines = latest(party_actions(character.party, with_secrets=False))
    return read_log(lines)


def log_page(lines: QuerySet[LogLine], number: str | None, size: int) -> "Page[LogLine]":
    """Return one page of a log. Lines are counted only far enough to tell if another follows."""
    wanted = int(number) if number and number.isdecimal() and len(number) < 8 else 1
    wanted = max(wanted, 1)
    return Paginator(lines[: wanted * size + 1], size).get_page(wanted)


def pool_changes(character: Character) -> list[PoolChange]:
    """Return all that has borne on HP, IP and temporary HP, oldest first."""
    return list(pool_changes_from(character, 0))


def replay_start(character: Character, action: int) -> int:
    """Return the id of the action from which the pools must be replayed to undo this one.

    What is written before it stands, unless it includes a move that was undone afterwards.
    """
    undos = character.log.filter(undone_in__gte=action).values_list("action", "undone_in")
    start, undone = action, dict(undos)
    while (earliest := min(undone, default=start)) < start:
        earlier = character.log.filter(undone_in__gte=earliest, undone_in__lt=start)
        start, undone = earliest, dict(earlier.values_list("action", "undone_in"))
    return start


def pool_changes_from(
    character: Character, start: int, undoing: int = 0, names: Collection[str] = COUNTERS
) -> Iterator[PoolChange]:
    """Yield what bore on these counters from the action `start` on, reading a batch at a time.

    `undoing` is the action that is being undone.
    """
    actions = character.actions.order_by("pk").values_list("pk", flat=True)
    awaited_undos: set[int] = set()
    size = FIRST_BATCH
    while batch := list(actions.filter(pk__gte=start)[:size]):
        differences: defaultdict[int, dict[str, int]] = defaultdict(dict)
        rows = StateChange.objects.filter(action__in=batch, counter__in=names)
        sums = rows.filter(new_maximum=None).values_list("action", "counter")
        for action, name, amount in sums.annotate(Sum("amount")):
            differences[action][name] = amount
        corrections = _corrections(rows)
        lines = LogLine.objects.filter(action__in=batch)
        columns = lines.values_list("action", "report__shifts", "report__assigned", "undone_in")
        moves = {column[0]: column[1:] for column in columns}
        for action in batch:
            shifts, all_assigned, undo = moves.get(action, (None, None, None))
            assigned = tuple((name, value) for name, value in all_assigned or () if name in names)
            void = bool(undo) or action in awaited_undos
            awaited_undos.discard(action)
            if undo and action != undoing:
                awaited_undos.add(undo)
            if shifts or assigned or action in differences or action == undoing:
                settled = action >= undoing and not awaited_undos and action not in corrections
                asked = SHIFTS.validate_python(shifts or ())
                yield PoolChange(differences[action], asked, void, settled, assigned)
            for amount, maximum in corrections.get(action, ()):
                yield PoolChange({maximum.counter: amount}, (maximum,), void=bool(undo))
        start, size = batch[-1] + 1, min(size * 2, LARGEST_BATCH)


def _corrections(rows: QuerySet[StateChange]) -> dict[int, list[tuple[int, NewMaximum]]]:
    """Return, by action, each correction for a new maximum with the amount that was written."""
    found = defaultdict(list)
    for row in rows.exclude(new_maximum=None).order_by("pk"):
        maximum = NewMaximum(row.counter, row.old_maximum or 0, row.new_maximum or 0)
        found[row.action_id].append((row.amount, maximum))
    return found


# These names were released, and programs may use them.
Logged = LineWithReport
