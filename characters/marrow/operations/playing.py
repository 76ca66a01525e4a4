"""Moving a counter, rolling a pool, and spending Luck on a roll or taking it back."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from characters.marrow.engine.pools import FACES, Attempt, Roll, roll_pool, settling, with_luck
from characters.marrow.engine.sheet import Gauge, Pool, Sheet
from characters.marrow.operations.building import changing
from characters.marrow.queries import ROLL
from characters.models import Action, Character, MarrowRoll
from characters.operations.acting import Intent, Refusal, write_state


def d20s(count: int) -> list[int]:
    return [secrets.choice(FACES) for _ in range(count)]


def move_gauge(
    character: Character, intent: Intent, slug: str, left: Callable[[Gauge], int]
) -> None:
    """`left` is asked under the lock, so that two people's changes both count."""
    with _playing(character, intent) as (action, sheet):
        gauge = sheet.gauges[slug]
        write_state(action, gauge.leaving(left(gauge)))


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
