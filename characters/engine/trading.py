"""This module quotes getting things, customizing them and parting with them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import ceil

from characters.engine.build import MEMENTO, Build
from characters.engine.entries import Buy, CustomItem, Drop, Gain, Sell, Use
from characters.engine.faults import Fault, unknown
from characters.engine.money import MOST_COPPER
from characters.engine.possessions import custom_item, definition, unmet_requirement
from characters.engine.quotes import Quote, charge, refuse
from rules.book import Item
from rules.names import slug_of


def quote_acquiring(build: Build, entry: Buy | Gain) -> Quote:
    reasons = list(_custom_faults(build, entry.item, entry.custom))
    if entry.custom:
        item: Item | None = custom_item(build.book, entry.item, entry.custom)
    else:
        item = definition(build, entry.item)
    if not item:
        return refuse(entry, unknown("item", entry.item, build.book.items))
    if item.innate:
        reasons.append(Fault("duplicate", f"Everyone already has a {item.name}."))
    units = entry.units or entry.quantity * item.lot
    entry = replace(entry, units=units)
    if entry.made_from:
        reasons += _customizing_faults(build, entry, units)
    if isinstance(entry, Buy) and entry.paid is None:
        lots = max(entry.quantity, ceil(units / item.lot))
        reasons += _price_faults(item, lots)
        entry = replace(entry, paid=min(lots * (item.price or 0), MOST_COPPER))
    unmet = unmet_requirement(build, item)
    return charge(build, entry, reasons, [unmet and f"{item.name} needs {unmet}."])


def quote_releasing(build: Build, entry: Sell | Use | Drop) -> Quote:
    return Quote(entry, tuple(_shortage_faults(build, entry.item, entry.units)))


def new_possession_id(build: Build, name: str) -> str:
    """An id for a custom item that is not the memento's, a book item's or any ever used."""
    stem = f"own-{slug_of(name)[:60]}".strip("-")
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in ids if key not in build.units and key not in build.book.items)


def _shortage_faults(build: Build, possession: str, wanted: int) -> Iterator[Fault]:
    if not (item := definition(build, possession)):
        yield unknown("item", possession, build.book.items)
    elif (units := build.units_of(possession)) < wanted:
        have = f"only {units}" if units > 0 else "none"
        yield Fault("possession", f"{item.name}: {have} in the pack.")


def _customizing_faults(build: Build, entry: Buy | Gain, units: int) -> Iterator[Fault]:
    if not entry.custom or entry.item in build.units:
        yield Fault("possession", "Customizing makes a custom item with a new id of its own.")
    yield from _shortage_faults(build, entry.made_from, units)


def _price_faults(item: Item, quantity: int) -> Iterator[Fault]:
    if item.price is None:
        yield Fault("coin", f"{item.name} has no listed price: it is found, or haggled for.")
    elif item.retired:
        yield Fault("unknown", f"{item.name} is no longer on offer.")
    elif item.price * quantity > MOST_COPPER:
        yield Fault("coin", f"{quantity} of {item.name} is more than one purchase can hold.")


def _custom_faults(build: Build, possession: str, custom: CustomItem | None) -> Iterator[Fault]:
    if not custom:
        return
    taken = possession == MEMENTO or possession in build.book.items
    if taken or build.custom_items.get(possession, custom) != custom:
        yield Fault("duplicate", f'Another item is already called "{possession}".')
    if custom.like and custom.like not in build.book.items:
        yield unknown("item", custom.like, build.book.items)
    for style in custom.styles:
        if style not in build.book.styles:
            yield unknown("combat style", style, build.book.styles)
