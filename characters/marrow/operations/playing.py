"""Moving a counter, rolling a pool, spending Luck on a roll, and taking any of them back."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from characters.marrow.engine.pools import FACES, Attempt, Roll, roll_pool, settling, with_luck
from characters.marrow.engine.sheet import Gauge, Pool, Sheet
from characters.marrow.operations.building import changing
from characters.marrow.queries import ROLL, losses_by
from characters.models import Action, Character, MarrowRoll
from characters.operations.acting import AlreadyDone, Intent, Refusal, write_state


def d20s(count: int) -> list[int]:
    return [secrets.choice(FACES) for _ in range(count)]


def move_gauge(
    character: Character, intent: Intent, slug: str, left: Callable[[Gauge], int]
) -> Gauge:
    """Give the gauge as it was. `left` is asked under the lock, so two people's changes count."""
    with _playing(character, intent) as (action, sheet):
        gauge = sheet.gauges[slug]
        write_state(action, gauge.leaving(left(gauge)))
    return gauge


def undo_gauge(character: Character, intent: Intent, key: UUID) -> None:
    """Move it back by as much, so that later changes still count."""
    # The undo's key follows from the change's, so it happens once, whoever asks.
    once = replace(intent, key=key).step("undo")
    try:
        with _playing(character, once) as (action, sheet):
            for slug, lost in losses_by(character, key).items():
                write_state(action, sheet.gauges[slug].leaving(sheet.gauges[slug].left + lost))
    except AlreadyDone as error:
        raise Refusal("That change has been undone already.") from error


def roll(
    character: Character,
    intent: Intent,
    pool: Pool,
    attempt: Attempt,
    faces: Sequence[int],
    *,
    typed: bool,
) -> None:
    with _playing(character, intent) as (action, sheet):
        if not (current := sheet.pool(pool.kind, pool.rule.slug)):
            raise Refusal(f"{character} no longer has {pool.rule.name}.")
        made = roll_pool(sheet, current, attempt, faces, typed=typed)
        write_state(action, settling(sheet, None, made))
        stored = ROLL.dump_python(made, mode="json")
        MarrowRoll.objects.create(character=character, action=action, roll=stored)


def spend_luck(character: Character, intent: Intent, roll_id: int) -> None:
    with _playing(character, intent) as (action, sheet):
        row, before = _standing(character, roll_id)
        after = with_luck(sheet, before)
        write_state(action, settling(sheet, before, after))
        row.roll = ROLL.dump_python(after, mode="json")
        row.save()


def undo_roll(character: Character, intent: Intent, roll_id: int) -> None:
    """Give back its HP, AP and Luck. It stays in the log, marked."""
    with _playing(character, intent) as (action, sheet):
        row, made = _standing(character, roll_id)
        write_state(action, settling(sheet, made, None))
        row.undone = True
        row.save()


@contextmanager
def _playing(character: Character, intent: Intent) -> Iterator[tuple[Action, Sheet]]:
    with changing(character, intent) as (action, sheet):
        if action.character.is_draft:
            raise Refusal(f"{character} is still a draft. Finish the steps first.")
        yield action, sheet


def _standing(character: Character, roll_id: int) -> tuple[MarrowRoll, Roll]:
    if not (row := character.marrow_rolls.filter(pk=roll_id, undone=False).first()):
        raise Refusal("That roll has been undone, or is not this character's.")
    return row, ROLL.validate_python(row.roll)
