"""These queries read a party's table as engine values."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q
from django.utils.crypto import salted_hmac
from pydantic import TypeAdapter

from characters.engine.combat.combats import Combat
from characters.engine.play.pools import PoolChange
from characters.engine.record import Record
from characters.engine.table.calls import Table
from characters.engine.table.clocks import visible_clocks
from characters.engine.table.course import Event, FightProgress
from characters.engine.table.fighting import combat_of
from characters.engine.table.scene import Enemy, Fight, Piece, RollRequest, Scene
from characters.engine.table.sight import public_enemies
from characters.models import Character, LogLine, Party, RollCount, StoredScene
from characters.queries.parties import PartyCharacters, named_roster, switches_of
from characters.queries.play_log import read_log
from characters.queries.records import record_of
from characters.queries.roll_counts import roll_counts
from characters.queries.successions import of_present_deaths
from rules.packs import PackRevision, pack_revision_of

SCENE = TypeAdapter(Scene)
PIECES = TypeAdapter(dict[int, Piece | None])
ASKED = TypeAdapter(dict[int, list[PoolChange]])


@dataclass(frozen=True)
class TableSnapshot:
    """A snapshot is a table at one moment: each character's state and length of history, by id."""

    scene: Scene
    entries: dict[str, int]
    states: dict[str, dict[str, int]]

    @classmethod
    def of(cls, table: Table) -> "TableSnapshot":
        records = table.records.items()
        return cls(
            replace(table.scene, pieces=(*table.scene.all(Fight), *table.scene.all(Enemy))),
            {who: len(record.build.entries) for who, record in records},
            {who: dict(record.state.counters) for who, record in records},
        )


SNAPSHOT = TypeAdapter(TableSnapshot)

LOG_FILTERS = {
    "rolls": Q(rolled=True),
    "typed": Q(typed=True),
    "undone": Q(undone_at__isnull=False),
    # An undone fumble, and an enemy's, gave nobody a point.
    "fumbles": Q(fumbled=True, undone_at=None, character__isnull=False),
}


def scene_of(party_id: str) -> Scene:
    stored = StoredScene.objects.filter(party=party_id).first()
    return SCENE.validate_python(stored.scene) if stored else Scene()


def progress_of(party_id: str, scene: Scene) -> FightProgress:
    # Whoever has left stays in the log, but is out of the fight.
    log = LogLine.objects.filter(Q(character=None) | Q(character__party=party_id), party=party_id)
    # Each of these has an index of its own.
    wanted = [Q(waiting=True)]
    if scene.fight:
        kinds = ("initiative", "attack", "cast", "hit", "use")
        wanted.append(Q(pk__gt=scene.fight.previous, kind__in=kinds))
    if requests := [request.id for request in scene.all(RollRequest)]:
        wanted.append(Q(request__in=requests))
    first, *others = (log.filter(condition) for condition in wanted)
    # Sorted here, or the database would walk the party's whole log in order.
    lines = {line.pk: line for line in first.union(*others, all=True)}
    events = (
        Event(
            line.pk,
            line.character_id,
            line.who,
            each.report,
            line.secret,
            bool(line.undone_at),
            line.public_id,
        )
        for each in read_log(lines[pk] for pk in sorted(lines))
        for line in [each.line]
    )
    return FightProgress(scene.fight, tuple(events), round_token(scene.fight))


def round_token(fight: Fight | None) -> str:
    return (
        salted_hmac("round", str(fight.since), algorithm="sha256").hexdigest()[:12] if fight else ""
    )


def progress_around(character: Character) -> FightProgress:
    party_id = character.party_id
    return progress_of(party_id, scene_of(party_id)) if party_id else FightProgress()


def table_of(party: Party, scene: Scene | None = None) -> Table:
    scene, rules = scene or scene_of(party.pk), pack_revision_of(party.pk)
    return Table(
        book=rules.rulebook(),
        switches=switches_of(party),
        scene=scene,
        course=progress_of(party.pk, scene),
        records=_at_the_table(party, rules),
        last_line=party.log.values_list("pk", flat=True).last() or 0,
    )


def _at_the_table(party: Party, rules: PackRevision) -> dict[str, Record]:
    """The dead lie at the table, where a companion can revive them, until they are laid to rest."""
    records = {c.pk: record for c, record in PartyCharacters(party, rules).with_the_dead().items()}
    if not (dead := [who for who, record in records.items() if record.is_dead]):
        return records
    buried = of_present_deaths().filter(character__in=dead).values_list("character", flat=True)
    return {who: record for who, record in records.items() if who not in dead or who not in buried}


def table_around(character: Character) -> Table:
    """Return the table of a character's party or, if they play at none, one of their own."""
    if character.party and character.pk in (table := table_of(character.party)).records:
        return table
    return own_table(character)


def own_table(character: Character) -> Table:
    """Return a table at which the character sits alone."""
    return Table.alone(character.pk, record_of(character))


def combat_around(character: Character) -> Combat:
    """Return the fight as the character's player may know it: the GM's, their own, or none."""
    return combat_of(table_around(character), character.pk)


def public_state(party_id: str) -> object:
    """Return all that players can see of a table but its log, as a value to compare."""
    scene = scene_of(party_id)
    hits = [hit.id for hit in progress_of(party_id, scene).unsettled if not hit.secret]
    sheets = dict(Character.objects.filter(party=party_id).values_list("pk", "revision"))
    return (
        scene.fight,
        public_enemies(scene),
        visible_clocks(scene, with_secrets=False),
        hits,
        scene.all(RollRequest),
        [enemy for enemy in scene.all(Enemy) if enemy.side == "party" and not enemy.secret],
        sheets,
    )


def roll_counts_by_character(party: Party) -> list[dict[str, Any]]:
    """Return each character's name, their rolls under each of the `LOG_FILTERS`, and their points.

    The points come from the history, where they can also be written by hand or away from the party.
    """
    present = {character.pk: record for character, record in named_roster(party).items()}
    counted = RollCount.objects.filter(party=party).values_list("character", flat=True)
    rows = []
    for pk, count in roll_counts(party.pk, [*present, *counted]).items():
        record = present.get(pk)
        points = record.build.fumbles.total() if record else None
        if count.rolls or points:
            name = record.persona.name if record else count.name
            counts = {f"{which}_count": getattr(count, which) for which in LOG_FILTERS}
            rows.append({"character": pk, "name": name, "points": points, **counts})
    return sorted(rows, key=lambda row: row["name"].casefold())


# These names were released, and programs may use them.
MARKS = LOG_FILTERS
course_around = progress_around
course_of = progress_of
in_the_open = public_state
marks_by_character = roll_counts_by_character
table_on_show = table_of
