"""This module picks the few items on which the shop opens: those that suit one character."""

from collections.abc import Callable, Iterable

from characters.engine import kit
from characters.engine.build import Build
from characters.engine.possessions import possessions
from characters.engine.recipes import Supplies
from characters.engine.state import State
from rules.book import RANGED_STYLES, Item

_MOST_SUGGESTED = 6


def suggested_items(build: Build, supplies: Supplies) -> list[Item]:
    """List what the purse can buy of better arms and armor, tools for skills, and supplies."""
    stock = kit.usable_stock(build).items()
    shelf = {slug: item for slug, item in stock if (item.price or 0) <= build.copper}
    owned = [possession.item for possession in possessions(build, State())]
    styles = [slug for slug in build.book.styles if build.is_trained(slug)]
    weapons = (_upgrade(shelf.values(), owned, _damage_in(style)) for style in styles)
    is_hand_free = not set(styles) <= set(RANGED_STYLES) and not any(i.two_hands for i in owned)
    kinds = ("armor", "shield", "helmet") if is_hand_free else ("armor", "helmet")
    protection = (_upgrade(shelf.values(), owned, _defense_of(kind)) for kind in kinds)
    trained = {f"skill:{slug}" for slug in build.book.skills if build.is_trained(slug)}
    tools = (i for i in shelf.values() if i.kind == "gear" and trained & kit.targets_of(i.effects))
    basics = (shelf[slug] for slug in (*supplies.needs, *supplies.comforts) if slug in shelf)
    wanted = (item for item in (*tools, *basics) if item.consumable or item not in owned)
    found = [item for item in dict.fromkeys((*weapons, *protection, *wanted)) if item]
    return found[:_MOST_SUGGESTED]


def _damage_in(style: str) -> Callable[[Item], int]:
    return lambda item: (item.damage or 0) if kit.is_weapon_for(item, style) else 0


def _defense_of(kind: str) -> Callable[[Item], int]:
    return lambda item: item.defense if item.kind == kind else 0


def _upgrade(stock: Iterable[Item], owned: list[Item], worth: Callable[[Item], int]) -> Item | None:
    best_owned = max(map(worth, owned), default=0)
    better = sorted((i for i in stock if worth(i) > best_owned), key=lambda item: item.price or 0)
    return max(better, key=worth, default=None)
