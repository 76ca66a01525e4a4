"""This module describes a possession as it passes from one character to another."""

from characters.engine.build import MEMENTO, Build
from characters.engine.entries import CustomItem, Gain
from characters.engine.possessions import definition
from characters.engine.trading import new_possession_id


def received(giver: Build, receiver: Build, possession: str, units: int) -> Gain:
    """A custom item or a memento arrives with its own name and figures."""
    custom = _as_custom(giver, possession)
    if not custom:
        return Gain(item=possession, units=units)
    same = (key for key, known in receiver.custom_items.items() if known == custom)
    key = next(same, None) or new_possession_id(receiver, custom.name)
    return Gain(item=key, custom=custom, units=units)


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
