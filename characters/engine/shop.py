"""This module lists the shop's shelves and items as one character sees them."""

from dataclasses import dataclass
from functools import lru_cache

from characters.engine.build import Build
from characters.engine.possessions import requirement_of, unmet_requirement
from rules.book import Item, Rulebook
from rules.search import SearchIndex, SearchText

# A shelf's name, and the kinds of item on it.
SHELVES = {
    "weapons": ("Weapons", ("weapon",)),
    "armor": ("Armor", ("armor", "helmet", "greaves")),
    "shields": ("Shields", ("shield",)),
    "gear": ("Gear", ("gear",)),
    "remedies": ("Remedies", ("alchemical",)),
    "goods": ("Goods", ("goods",)),
    "relics": ("Relics", ("relic",)),
    "curios": ("Curios", ("curio",)),
}


@dataclass(frozen=True)
class ShopItem:
    """This is an item in the shop, with what this character should know before buying it."""

    item: Item
    styles: tuple[str, ...]
    # It is used with a style that the character has trained.
    suits: bool
    requirement: str
    unmet: bool
    too_dear: bool
    units_owned: int


def stock(build: Build, *, for_sale: bool) -> list[Item]:
    items = (item for item in build.book.items.values() if not item.retired and not item.innate)
    return [item for item in items if not for_sale or (item.price is not None and not item.service)]


def shelves(items: list[Item]) -> dict[str, str]:
    stocked = {item.kind for item in items}
    return {slug: name for slug, (name, kinds) in SHELVES.items() if stocked.intersection(kinds)}


def shop_items(build: Build, items: list[Item], shelf: str, search: str) -> list[ShopItem]:
    """List what a search finds on any shelf, the best first, or else what is on this shelf."""
    if search:
        stocked = {item.slug for item in items}
        found = [item for item in _index(build.book).search(search) if item.slug in stocked]
    else:
        found = [item for item in items if item.kind in SHELVES[shelf][1]]
    return [shop_item(build, item) for item in found]


def shop_item(build: Build, item: Item) -> ShopItem:
    return ShopItem(
        item,
        styles=tuple(build.book.styles[style].name for style in item.styles),
        suits=any(map(build.is_trained, item.styles)),
        requirement=requirement_of(item, build.switches),
        unmet=bool(unmet_requirement(build, item)),
        too_dear=(item.price or 0) > max(build.copper, 0),
        units_owned=build.units_of(item.slug),
    )


@lru_cache(maxsize=16)
def _index(book: Rulebook) -> SearchIndex[Item]:
    def describe(item: Item) -> SearchText:
        shelf = (name for name, kinds in SHELVES.values() if item.kind in kinds)
        pack = "homebrew" if item.is_homebrew else ""
        labels = (*item.styles, item.kind, item.group, *shelf, pack)
        return SearchText(item.name, item.aliases, labels, item.text)

    return SearchIndex(book.items.values(), describe)


# These names were released, and programs may use them.
Ware = ShopItem
ware = shop_item
wares = shop_items
