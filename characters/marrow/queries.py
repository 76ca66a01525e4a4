"""These queries read a Marrow character's rows as engine values."""

from collections.abc import Iterable
from typing import NamedTuple, cast
from uuid import UUID

from django.db.models import QuerySet
from pydantic import TypeAdapter

from characters.marrow.engine.choices import Build, Choices
from characters.marrow.engine.gauge_changes import RESETS, GaugeChange, How, replay
from characters.marrow.engine.pools import Roll
from characters.marrow.engine.sheet import COUNTERS, Gauge, Pool, Sheet
from characters.marrow.loading import marrow_rules
from characters.models import (
    Character,
    MarrowCharacter,
    MarrowGaugeChange,
    MarrowRoll,
    Party,
    StateChange,
)
from characters.queries.counters import counters_of
from characters.queries.parties import characters_of

CHOICES = TypeAdapter(Choices)
ROLL = TypeAdapter(Roll)
ROLLS_SHOWN = 20


class LoggedRoll(NamedTuple):
    """A logged roll is a roll together with the row that stores it."""

    row: MarrowRoll
    roll: Roll


def sheet_of(character: Character) -> Sheet:
    return sheets_of([character])[character.pk]


def sheets_of(characters: Iterable[Character]) -> dict[str, Sheet]:
    """Return the sheets by their characters' ids, in two queries."""
    characters = list(characters)
    names, counters = {c.pk: c.name for c in characters}, counters_of(characters)
    return {
        part.pk: Sheet(
            Build(marrow_rules(), CHOICES.validate_python(part.choices)),
            names[part.pk],
            part.player,
            part.story,
            counters[part.pk],
        )
        for part in MarrowCharacter.objects.filter(character__in=names)
    }


def roster(party: Party) -> dict[Character, Sheet]:
    """Return a party's finished characters in order of name, each with its sheet."""
    characters = list(characters_of(party).exclude(finished_at=None))
    sheets = sheets_of(characters)
    return {character: sheets[character.pk] for character in characters}


def latest_rolls(character: Character) -> list[LoggedRoll]:
    rows = character.marrow_rolls.select_related("action").order_by("-pk")[:ROLLS_SHOWN]
    return [LoggedRoll(row, ROLL.validate_python(row.roll)) for row in rows]


def last_roll_of(character: Character, pool: Pool) -> Roll | None:
    rolls = (roll for _, roll in latest_rolls(character))
    return next((r for r in rolls if (r.kind, r.slug) == (pool.kind, pool.rule.slug)), None)


def losses_by(character: Character, key: UUID) -> dict[str, int]:
    """Return what one action took from each gauge that it moved. A gain is below 0."""
    rows = StateChange.objects.filter(character=character, action__key=key)
    # A roll has an undo of its own.
    rows = rows.filter(action__marrow_roll=None)
    amounts = dict(rows.values_list("counter", "amount"))
    return {slug: amounts[counter] for slug, counter in COUNTERS.items() if counter in amounts}


def left_without(character: Character, key: UUID, gauge: Gauge, lost: int) -> int:
    """Return what would be left of a gauge if the action, which took `lost`, had not happened."""
    rows = character.marrow_gauge_changes.filter(gauge=gauge.slug, undone=False)
    if not rows.filter(action__key=key).exists():
        # The first release stored only differences, so its actions cannot be replayed.
        return gauge.within(gauge.left + lost)
    return replayed(gauge, rows.exclude(action__key=key))


def replayed(gauge: Gauge, rows: QuerySet[MarrowGaugeChange]) -> int:
    """Return what these changes leave of a gauge. None before the latest reset is read."""
    start = rows.filter(how__in=RESETS).latest("pk")
    since = rows.filter(pk__gte=start.pk).order_by("pk").values_list("how", "amount", "most")
    return replay(gauge, ((GaugeChange(cast(How, how), n), most) for how, n, most in since))


# These names were released, and programs may use them.
Logged = LoggedRoll
