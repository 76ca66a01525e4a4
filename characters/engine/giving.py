"""This module describes a possession as it passes from one character to another."""

from characters.engine.build import MEMENTO, Build
from characters.engine.entries import CustomItem, Gain
from characters.engine.possessions import definition
from characters.engine.record import Record
from characters.engine.state import Differences, counter
from characters.engine.trading import new_possession_id


def received(giver: Build, receiver: Build, possession: str, units: int) -> Gain:
    """A custom item or a memento arrives with its own name and figures."""
    custom = _as_custom(giver, possession)
    if not custom:
        return Gain(item=possession, units=units)
    same = (key for key, known in receiver.custom_items.items() if known == custom)
    key = next(same, None) or new_possession_id(receiver, custom.name)
    return Gain(item=key, custom=custom, units=units)


def uses_passed_on(giver: Record, receiver: Record, possession: str, got: Gain) -> Differences:
    """Return the differences by which a gift arrives with its spent uses still spent."""
    name = counter("used", got.item)
    own = receiver.state[name] if receiver.build.units_of(got.item) > 0 else 0
    return receiver.state.differences_to({name: max(giver.state[counter("used", possession)], own)})


def _as_custom(build: Build, possession: str) -> CustomItem | None:
    if possession != MEMENTO or not (item := definition(build, MEMENTO)):
        return build.custom_items.get(possession)
    return CustomItem(
        name=item.name,
        kind=item.kind,
        like=item.slug if item.slug in build.book.items else "",
        text=item.text,
        damage=item.damage,
        styles=item.styles,
        defense=item.defense,
        two_hands=item.two_hands,
        tool=item.tool,
        heavy=item.weight == "heavy",
    )
