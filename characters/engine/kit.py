"""This module picks a starting kit for the coin that is left, given what is already owned."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from characters.engine.build import Build
from characters.engine.entries import Buy
from characters.engine.possessions import possessions, unmet_requirement
from characters.engine.recipes import Supplies
from characters.engine.scores import attribute_scores
from characters.engine.shop import stock
from characters.engine.state import State
from rules.book import RANGED_STYLES, SHIELDS, Effects, Item
from rules.effects import Add, Note, Sway


@dataclass(frozen=True)
class KitLine:
    """A kit line is some lots of one item."""

    item: Item
    lots: int = 1

    @property
    def units(self) -> int:
        return self.lots * self.item.lot

    @property
    def price(self) -> int:
        return self.lots * _price(self.item)

    @property
    def entry(self) -> Buy:
        return Buy(item=self.item.slug, quantity=self.lots, units=self.units, paid=self.price)


@dataclass(frozen=True)
class Kit:
    """A kit is a suggested list of things for a new character to buy."""

    lines: list[KitLine]

    @property
    def price(self) -> int:
        return sum(line.price for line in self.lines)

    @property
    def contents(self) -> str:
        """Return a text that identifies this kit, so that a form can say which one it showed."""
        return " ".join(f"{line.item.slug}:{line.lots}" for line in self.lines)


def starting_kit(build: Build, supplies: Supplies, without: Collection[str] = ()) -> Kit:
    """Buy a weapon, food and light, protection, comforts and tools, while the purse lasts."""
    shelf = {slug: item for slug, item in usable_stock(build).items() if slug not in without}
    stages = (_arms, _needs, _protection, _comforts, _tools)
    bought: dict[str, int] = {}
    for stage in stages:
        for line in stage(build, shelf, supplies):
            if line.price <= build.copper:
                build = build.after(line.entry)
                bought[line.item.slug] = bought.get(line.item.slug, 0) + line.lots
    return Kit([KitLine(shelf[slug], lots) for slug, lots in bought.items()])


def dispensable(build: Build, kit: Kit, without: Collection[str]) -> str:
    """Name the dearest thing to hold or wear that another kit could do without, if there is one."""
    gone = {*without, *(line.item.slug for line in kit.lines)}
    shelf = {slug: item for slug, item in usable_stock(build).items() if slug not in gone}
    has_other_weapon = bool(best_weapon(shelf, build.choices.style, build.copper))
    items = (line.item for line in kit.lines if line.item.can_equip)
    spare = [item for item in items if has_other_weapon or not item.damage]
    return max(spare, key=_price).slug if spare else ""


def usable_stock(build: Build) -> dict[str, Item]:
    """Return the items for sale whose requirements are met and that have no drawback."""
    return {
        item.slug: item
        for item in stock(build, for_sale=True)
        if not unmet_requirement(build, item) and not _has_drawback(item)
    }


def weapon_budget(build: Build, shelf: Mapping[str, Item], supplies: Supplies) -> int:
    return build.copper - sum(line.price for line in _needs(build, shelf, supplies))


def best_weapon(shelf: Mapping[str, Item], style: str, budget: int) -> Item | None:
    within = (i for i in shelf.values() if is_weapon_for(i, style) and _price(i) <= budget)
    return max(within, key=lambda item: (item.damage, -_price(item)), default=None)


def is_weapon_for(item: Item, style: str) -> bool:
    return item.kind == "weapon" and style in item.styles and bool(item.damage)


def targets_of(effects: Effects) -> set[str]:
    return {
        t for effect in effects if isinstance(effect, Add | Note | Sway) for t in effect.targets
    }


def _arms(build: Build, shelf: Mapping[str, Item], supplies: Supplies) -> Iterator[KitLine]:
    """Pick a weapon of the trained style, even before food, or else the best other weapon."""
    style, owned = build.choices.style, _usable_gear(build)
    innate = (item for item in build.book.items.values() if item.innate)
    if any(is_weapon_for(item, style) for item in (*owned, *innate)):
        return
    budget = weapon_budget(build, shelf, supplies)
    if any(item.kind == "shield" for item in owned) or style == SHIELDS:
        shelf = {slug: item for slug, item in shelf.items() if not item.two_hands}
    if style == SHIELDS and not any(item.kind == "shield" for item in owned):
        budget -= min((_price(i) for i in shelf.values() if i.kind == "shield"), default=0)
    weapon = best_weapon(shelf, style, budget) or best_weapon(shelf, style, build.copper)
    if not weapon and not any(item.damage for item in owned):
        weapon = _untrained_weapon(build, shelf, budget)
    if weapon:
        yield KitLine(weapon)


def _untrained_weapon(build: Build, shelf: Mapping[str, Item], budget: int) -> Item | None:
    scores, styles = attribute_scores(build), build.book.styles
    worth = {
        weapon.slug: scores[style.attribute] * (weapon.damage or 0)
        for style in sorted(styles.values(), key=lambda style: scores[style.attribute])
        if (weapon := best_weapon(shelf, style.slug, budget))
    }
    return shelf[max(worth, key=worth.__getitem__)] if worth else None


def _needs(build: Build, shelf: Mapping[str, Item], supplies: Supplies) -> Iterator[KitLine]:
    return _top_up(build, shelf, supplies.needs)


def _comforts(build: Build, shelf: Mapping[str, Item], supplies: Supplies) -> Iterator[KitLine]:
    return _top_up(build, shelf, supplies.comforts)


def _tools(build: Build, shelf: Mapping[str, Item], supplies: Supplies) -> Iterator[KitLine]:
    """Gear that bears on a trained skill."""
    trained = {f"skill:{slug}" for slug in build.trained_at_creation}
    helpful = (i for i in shelf.values() if i.kind == "gear" and trained & targets_of(i.effects))
    return _top_up(build, shelf, {item.slug: 1 for item in sorted(helpful, key=_price)})


def _protection(build: Build, shelf: Mapping[str, Item], supplies: Supplies) -> Iterator[KitLine]:
    """Pick the most Defense that the purse buys for the empty slots, at the least price."""
    owned, style = _usable_gear(build), build.choices.style
    bare = {"armor", "helmet", "shield"} - {p.item.kind for p in possessions(build, State())}
    if style in RANGED_STYLES or any(item.two_hands for item in owned):
        bare.discard("shield")
    outfits = (
        [item for item in outfit if item]
        for outfit in product(*([None, *_cheapest_by_defense(shelf, k)] for k in sorted(bare)))
    )

    def worth(outfit: list[Item]) -> tuple[bool, int, int]:
        in_style = style == SHIELDS and any(item.kind == "shield" for item in outfit)
        return in_style, sum(item.defense for item in outfit), -sum(map(_price, outfit))

    within = (outfit for outfit in outfits if sum(map(_price, outfit)) <= build.copper)
    return map(KitLine, max(within, key=worth, default=[]))


def _cheapest_by_defense(shelf: Mapping[str, Item], kind: str) -> list[Item]:
    dearest_first = sorted(shelf.values(), key=_price, reverse=True)
    return list({i.defense: i for i in dearest_first if i.kind == kind and i.defense}.values())


def _top_up(
    build: Build, shelf: Mapping[str, Item], wanted: Mapping[str, int]
) -> Iterator[KitLine]:
    """Yield what is lacking one lot at a time, so that a small purse still buys some."""
    owned = possessions(build, State())
    for slug, lots in wanted.items():
        if item := shelf.get(slug):
            units = sum(possession.units for possession in owned if possession.item.slug == slug)
            yield from [KitLine(item)] * (lots - units // item.lot)


def _usable_gear(build: Build) -> list[Item]:
    return [owned.item for owned in possessions(build, State()) if not owned.unmet]


def _has_drawback(item: Item) -> bool:
    return any(
        (isinstance(effect, Add | Note) and effect.amount < 0)
        or (isinstance(effect, Sway | Note) and effect.edge == "disadvantage")
        for effect in item.effects
    )


def _price(item: Item) -> int:
    return item.price or 0
