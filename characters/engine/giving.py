"""This module describes a possession as it passes from one character to another."""

from characters.engine.build import MEMENTO, Build
from characters.engine.entries import CustomItem, Gain
from characters.engine.possessions import definition
from characters.engine.record import Record
from characters.engine.state import Differences, counter
from characters.engine.trading import new_possession_id
from rules.book import Item, Rulebook


def received(giver: Build, receiver: Build, possession: str, units: int) -> Gain:
    """A custom item or a memento arrives with its own name and figures."""
    return arriving(receiver, possession, custom_form(giver, possession), units)


def arriving(receiver: Build, slug: str, custom: CustomItem | None, units: int) -> Gain:
    """Return the entry that brings this custom item, or else the item with this slug."""
    if not custom:
        return Gain(item=slug, units=units)
    same = (key for key, known in receiver.custom_items.items() if known == custom)
    key = next(same, None) or new_possession_id(receiver, custom.name)
    return Gain(item=key, custom=custom, units=units)


def uses_passed_on(giver: Record, receiver: Record, possession: str, got: Gain) -> Differences:
    """Return the differences by which a gift arrives with its spent uses still spent."""
    return uses_on_arrival(receiver, got, giver.state[counter("used", possession)])


def uses_on_arrival(receiver: Record, got: Gain, used: int) -> Differences:
    name = counter("used", got.item)
    own = receiver.state[name] if receiver.build.units_of(got.item) > 0 else 0
    return receiver.state.differences_to({name: max(used, own)})


def custom_form(build: Build, possession: str) -> CustomItem | None:
    """Return the custom item that a possession is to anyone else, unless it has a slug."""
    if possession != MEMENTO or not (item := definition(build, MEMENTO)):
        return build.custom_items.get(possession)
    return custom_copy(build.book, item)


def custom_copy(book: Rulebook, item: Item) -> CustomItem:
    return CustomItem(
        name=item.piece,
        kind=item.kind,
        like=item.slug if item.slug in book.items else "",
        text=item.text,
        damage=item.damage,
        styles=item.styles,
        defense=item.defense,
        two_hands=item.two_hands,
        tool=item.tool,
        heavy=item.weight == "heavy",
    )
