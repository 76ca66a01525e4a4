"""These queries read a party's table as engine values."""

from typing import Any

from django.db.models import Q
from pydantic import TypeAdapter

from characters.engine.table.calls import Table
from characters.engine.table.clocks import visible_clocks
from characters.engine.table.course import Event, FightProgress
from characters.engine.table.scene import Piece, Scene
from characters.engine.table.sight import public_enemies
from characters.models import Character, LogLine, Party, RollCount, StoredScene
from characters.queries.parties import named_roster, switches_of
from characters.queries.play_log import read_log
from characters.queries.roll_counts import roll_counts
from rules.packs import pack_revision_of

SCENE = TypeAdapter(Scene)
PIECES = TypeAdapter(dict[int, Piece | None])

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
    if not scene.fight:
        return FightProgress()
    kinds = ("initiative", "attack", "cast", "hit")
    lines = LogLine.objects.filter(party=party_id, pk__gt=scene.fight.previous, kind__in=kinds)
    # Whoever has left stays in the log, but is out of the fight.
    lines = lines.filter(Q(character=None) | Q(character__party=party_id))
    events = (
        Event(line.pk, line.character_id, line.who, each.report, line.secret, bool(line.undone_at))
        # Sorted here, or the database would walk the party's whole log in order.
        for each in read_log(sorted(lines, key=lambda line: line.pk))
        for line in [each.line]
    )
    return FightProgress(scene.fight, tuple(events))


def progress_around(character: Character) -> FightProgress:
    party_id = character.party_id
    return progress_of(party_id, scene_of(party_id)) if party_id else FightProgress()


def table_of(party: Party, scene: Scene | None = None) -> Table:
    scene = scene or scene_of(party.pk)
    return Table(
        book=pack_revision_of(party.pk).rulebook(),
        switches=switches_of(party),
        scene=scene,
        course=progress_of(party.pk, scene),
        records={character.pk: record for character, record in named_roster(party).items()},
        last_line=party.log.values_list("pk", flat=True).last() or 0,
    )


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
