"""This module picks the gear that is worth weighing, and the sets of it that a purse can buy."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import product

from characters.engine.possessions import slot_of, unmet_requirement
from characters.engine.record import Record
from characters.engine.shop import stock
from characters.engine.worth.scope import DAMAGE, LASTING, bears_on, serves
from rules.book import Item

# Sets are tried in every combination, so these bound how many there are.
_MOST_SLOTS, _MOST_OF_A_SLOT = 4, 6


def worth_weighing(record: Record, aim: str, copper: int) -> list[Item]:
    """Return what the character can afford, lift and hold, unless a cheaper like is as good."""
    build = record.build
    best: dict[tuple[object, ...], int] = {}
    for owned in record.sheet.gear:
        if owned.equipped:
            key = _likeness(owned.item, aim)
            best[key] = max(best.get(key, 0), _rating(owned.item, aim))
    found = []
    for item in sorted(stock(build, for_sale=True), key=lambda i: (i.price, -_rating(i, aim))):
        if (item.price or 0) > copper or not (_rating(item, aim) or bears_on(item, aim)):
            continue
        if build.units_of(item.slug) > 0 or unmet_requirement(build, item):
            continue
        key = _likeness(item, aim)
        if _rating(item, aim) > best.get(key, -1) and _has_a_hand_for(record, item):
            best[key] = _rating(item, aim)
            found.append(item)
    return found


def estimated_gains(
    record: Record, aim: str, items: list[Item], weigh: Callable[[Item], float]
) -> dict[Item, float]:
    """Weigh the best of each likeness, and give the others a share by what they add."""
    worn: dict[str, int] = defaultdict(int)
    for item in (owned.item for owned in record.sheet.gear if owned.equipped):
        if not item.styles:
            worn[_slot(item)] = _rating(item, aim)
    best = {_likeness(item, aim): item for item in sorted(items, key=lambda i: _rating(i, aim))}
    promising = sorted(best.values(), key=lambda i: worn[_slot(i)] - _rating(i, aim))
    weighed = {item: weigh(item) for item in promising}
    gains = {}
    for item in items:
        top, had = best[_likeness(item, aim)], worn[_slot(item)]
        share = 1 if item is top else (_rating(item, aim) - had) / max(_rating(top, aim) - had, 1)
        gains[item] = weighed[top] * share
    return {item: gain for item, gain in gains.items() if gain > 0}


def affordable_sets(gains: Mapping[Item, float], copper: int) -> list[tuple[Item, ...]]:
    """Return the sets of one item to a slot, the most promising first."""
    slots: dict[str, list[Item]] = defaultdict(list)
    for item in sorted(gains, key=lambda item: (-gains[item], item.price)):
        dearer = slots[_slot(item)]
        if not dearer or _price_of(item) < _price_of(dearer[-1]):
            dearer.append(item)
    choices = [(None, *items[:_MOST_OF_A_SLOT]) for items in list(slots.values())[:_MOST_SLOTS]]
    sets = (tuple(filter(None, chosen)) for chosen in product(*choices))
    return sorted(
        (items for items in sets if items and _price_of(*items) <= copper),
        key=lambda items: (-round(sum(map(gains.__getitem__, items)), 6), _price_of(*items)),
    )


def _price_of(*items: Item) -> int:
    return sum(item.price or 0 for item in items)


def _slot(item: Item) -> str:
    return slot_of(item) or ("weapon" if item.styles else item.slug)


def _rating(item: Item, aim: str) -> int:
    return {DAMAGE: item.damage or 0, LASTING: item.defense}.get(aim, 0)


def _likeness(item: Item, aim: str) -> tuple[object, ...]:
    return _slot(item), item.styles, *(effect for effect in item.effects if serves(effect, aim))


def _has_a_hand_for(record: Record, item: Item) -> bool:
    held = [owned.item for owned in record.sheet.gear if owned.equipped]
    if item.kind == "shield":
        return not any(other.two_hands for other in held)
    return not (item.two_hands and any(other.kind == "shield" for other in held))
