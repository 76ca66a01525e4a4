"""These operations move a gauge, roll a pool, spend Luck, and undo any of those."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from uuid import UUID

from characters.marrow.engine.gauge_changes import GaugeChange
from characters.marrow.engine.pools import FACES, Attempt, Roll, roll_pool, with_luck
from characters.marrow.engine.sheet import Gauge, Pool, Sheet
from characters.marrow.operations.building import changing
from characters.marrow.queries import ROLL, left_without, losses_by, replayed
from characters.models import Action, Character, MarrowRoll
from characters.operations.acting import AlreadyDone, Intent, Refusal, write_state


def d20s(count: int) -> list[int]:
    return [secrets.choice(FACES) for _ in range(count)]


def change_gauge(character: Character, intent: Intent, slug: str, change: GaugeChange) -> Gauge:
    """Make the change, and return the gauge as it was."""
    with _playing(character, intent) as (action, sheet):
        _change(action, sheet.gauges[slug], change)
    return sheet.gauges[slug]


def move_gauge(
    character: Character, intent: Intent, slug: str, left: Callable[[Gauge], int]
) -> Gauge:
    """Move a gauge to what `left` makes of it under the lock, and return it as it was."""
    with _playing(character, intent) as (action, sheet):
        gauge = sheet.gauges[slug]
        _change(action, gauge, GaugeChange("gain", left(gauge) - gauge.left))
    return gauge


def undo_gauge(character: Character, intent: Intent, key: UUID) -> None:
    """Leave the gauge as if the change had never been made. Later changes still count."""
    # The undo's key follows from the change's, so it happens once, whoever asks.
    once = replace(intent, key=key).step("undo")
    try:
        with _playing(character, once) as (action, sheet):
            for slug, lost in losses_by(character, key).items():
                _take_back(action, sheet.gauges[slug], key, lost)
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
        for slug, amount in (("hp", made.harm), ("ap", made.ap)):
            if amount:
                _change(action, sheet.gauges[slug], GaugeChange("lose", amount))
        stored = ROLL.dump_python(made, mode="json")
        MarrowRoll.objects.create(character=character, action=action, roll=stored)


def spend_luck(character: Character, intent: Intent, roll_id: int) -> None:
    with _playing(character, intent) as (action, sheet):
        row, before = _roll_not_undone(character, roll_id)
        after = with_luck(sheet, before)
        recorded = character.marrow_gauge_changes.filter(action=row.action)
        # The Luck counts as the roll's own cost, unless some was spent on it before rows were kept.
        is_whole = recorded.filter(gauge="luck").count() == len(before.turned)
        payer = row.action if is_whole else action
        _change(action, sheet.gauges["luck"], GaugeChange("lose", 1), payer)
        hp = sheet.gauges["hp"]
        if recorded.filter(gauge="hp").update(amount=after.harm):
            standing = character.marrow_gauge_changes.filter(gauge="hp", undone=False)
            write_state(action, hp.leaving(replayed(hp, standing)))
        elif spared := before.costs["hp"] - after.costs["hp"]:
            _change(action, hp, GaugeChange("gain", spared))
        row.roll = ROLL.dump_python(after, mode="json")
        row.save()


def undo_roll(character: Character, intent: Intent, roll_id: int) -> list[tuple[Gauge, int]]:
    """Leave HP, AP and Luck as if the roll had never been made. It stays in the log, marked.

    Return each gauge that moved, as it was, with what is left of it now.
    """
    with _playing(character, intent) as (action, sheet):
        row, made = _roll_not_undone(character, roll_id)
        gauges = [
            (sheet.gauges[slug], _take_back(action, sheet.gauges[slug], row.action.key, lost))
            for slug, lost in made.costs.items()
        ]
        row.undone = True
        row.save()
    return [(gauge, left) for gauge, left in gauges if left != gauge.left]


def _change(action: Action, gauge: Gauge, change: GaugeChange, payer: Action | None = None) -> None:
    """Move a gauge, and record the change under the action whose undo will take it back."""
    rows = action.character.marrow_gauge_changes
    create = partial(rows.create, gauge=gauge.slug, most=gauge.most.value)
    if not rows.filter(gauge=gauge.slug).exists():
        create(how="set", amount=gauge.left)
    create(action=payer or action, how=change.how, amount=change.amount)
    write_state(action, gauge.leaving(change.applied_to(gauge)))


def _take_back(action: Action, gauge: Gauge, key: UUID, lost: int) -> int:
    """Undo what the action with this key did to a gauge, and return what is left of it."""
    left = left_without(action.character, key, gauge, lost)
    rows = action.character.marrow_gauge_changes.filter(gauge=gauge.slug, action__key=key)
    if rows.update(undone=True):
        write_state(action, gauge.leaving(left))
    elif lost:
        _change(action, gauge, GaugeChange("gain", lost))
    return left


@contextmanager
def _playing(character: Character, intent: Intent) -> Iterator[tuple[Action, Sheet]]:
    with changing(character, intent) as (action, sheet):
        if action.character.is_draft:
            raise Refusal(f"{character} is still a draft. Finish the steps first.")
        yield action, sheet


def _roll_not_undone(character: Character, roll_id: int) -> tuple[MarrowRoll, Roll]:
    if not (row := character.marrow_rolls.filter(pk=roll_id, undone=False).first()):
        raise Refusal("That roll has been undone, or is not this character's.")
    return row, ROLL.validate_python(row.roll)
