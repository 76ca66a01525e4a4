"""This module says what a character owns: book items, custom items and the memento."""

from dataclasses import dataclass, replace

from characters.engine.build import MEMENTO, Build
from characters.engine.entries import CustomItem
from characters.engine.scores import settled_attribute
from characters.engine.state import State
from rules.book import SLOTS, Item, Memento, Rulebook
from rules.effects import Underlay
from rules.names import slug_of
from rules.switches import Switches


@dataclass(frozen=True)
class Possession:
    """A possession is a stack of like pieces that a character owns."""

    id: str
    # For a custom item or a memento that counts as a book item, `item.slug` is that item's.
    item: Item
    units: int
    equipped: bool
    is_custom: bool
    # "STR 51+", when the character falls short of it.
    unmet: str

    @property
    def is_memento(self) -> bool:
        return self.id == MEMENTO

    @property
    def applies(self) -> bool:
        return self.equipped or not self.item.can_equip


def definition(build: Build, possession: str) -> Item | None:
    if possession in build.custom_items:
        return custom_item(build.book, possession, build.custom_items[possession])
    if possession == MEMENTO and (memento := build.memento):
        return _memento_item(build.book, memento)
    return build.book.items.get(possession)


def _memento_item(book: Rulebook, memento: Memento) -> Item:
    plain = Item(slug=MEMENTO, name=memento.name, kind="gear")
    item = book.items.get(memento.item or "", plain)
    return replace(item, name=memento.name, tool=memento.tool)


def once_called(build: Build, name: str) -> list[str]:
    """Return the ids of the custom items of this name, and of all that they have become.

    An item whose customizing was undone has become what it was made from.
    """
    wanted = slug_of(name)
    found = {key: None for key, own in build.custom_items.items() if slug_of(own.name) == wanted}
    for key, (source, place) in reversed(build.customized.items()):
        if key in found and place in build.undone:
            found[source] = None
    for key, (source, _) in build.customized.items():
        if source in found:
            found[key] = None
    return list(found) if wanted else []


def name_of(build: Build, possession: str) -> str:
    item = definition(build, possession)
    return item.name if item else possession


def possessions(build: Build, state: State) -> list[Possession]:
    owned = [
        Possession(
            id=key,
            item=item,
            units=build.units_of(key),
            equipped=item.can_equip and state.is_equipped(key),
            is_custom=key in build.custom_items,
            unmet=unmet_requirement(build, item),
        )
        for key in dict.fromkeys((MEMENTO, *build.units))
        if build.units_of(key) > 0 and (item := definition(build, key))
    ]
    return _one_to_a_slot(owned)


def slot_of(item: Item) -> str | None:
    """Armor that goes under other armor has a place of its own."""
    if any(isinstance(effect, Underlay) for effect in item.effects):
        return "underlay"
    return item.kind if item.kind in SLOTS else None


def requirement_of(item: Item, switches: Switches) -> str:
    if not item.requirement:
        return ""
    return item.requirement.label(inclusive=switches.requirements_inclusive)


def unmet_requirement(build: Build, item: Item) -> str:
    if not item.requirement or not build.lineage:
        return ""
    least = item.requirement.least(inclusive=build.switches.requirements_inclusive)
    if settled_attribute(build, item.requirement.attribute) >= least:
        return ""
    return requirement_of(item, build.switches)


def full_hands(gear: list[Possession]) -> list[str]:
    held = [possession.item for possession in gear if possession.equipped]
    return [
        f"Your {weapon.name} takes both hands, and you also hold your {shield.name}."
        for shield in held
        for weapon in held
        if shield.kind == "shield" and weapon.two_hands
    ]


def _one_to_a_slot(owned: list[Possession]) -> list[Possession]:
    """A file or an undo can leave two things equipped in one slot: the better one is worn."""
    by_defense = sorted(owned, key=lambda possession: possession.item.defense)
    worn = {slot_of(p.item): p.id for p in by_defense if p.equipped}
    return [
        replace(p, equipped=False) if (slot := slot_of(p.item)) and worn.get(slot) != p.id else p
        for p in owned
    ]


def custom_item(book: Rulebook, possession: str, custom: CustomItem) -> Item:
    base = book.items.get(custom.like) or Item(slug=possession, name="", kind=custom.kind)
    lighter = "" if base.weight == "heavy" else base.weight
    return replace(
        base,
        name=custom.name,
        kind=custom.kind,
        text=custom.text,
        damage=custom.damage,
        styles=tuple(style for style in dict.fromkeys(custom.styles) if style in book.styles),
        defense=custom.defense,
        two_hands=custom.two_hands,
        tool=custom.tool,
        weight="heavy" if custom.heavy else lighter,
        price=None,
        lot=1,
        innate=False,
    )
