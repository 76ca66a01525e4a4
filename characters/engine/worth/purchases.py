"""This module handles purchases that are only considered: in an address, and on a trial sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote, unquote

from characters.engine.advancement import quote_all
from characters.engine.build import Build
from characters.engine.entries import ENTRY, Acquire, Buy, Entry, Learn, Raise, Train, Unlock
from characters.engine.equipping import equip
from characters.engine.planning.steps import training_name
from characters.engine.possessions import definition
from characters.engine.record import Record
from characters.engine.state import Differences, State
from rules.book import Item, Talent

Purchase = Learn | Unlock | Train | Raise | Buy
Purchases = tuple[Purchase, ...]

_MOST_PURCHASES = 60
# What an address says of each kind. It never holds a price.
_FIELDS = {
    "learn": ("talent", "choice"),
    "unlock": ("skill",),
    "train": ("skill", "points"),
    "raise": ("attribute", "points"),
    "buy": ("item",),
}


class PricedPurchase(NamedTuple):
    """This is a purchase as a list shows it, with why it is there."""

    name: str
    xp: int
    copper: int
    why: str = ""


def as_text(purchases: Iterable[Purchase]) -> str:
    """Write them for an address: "learn:berserk,train:stealth:5"."""

    def words(purchase: Purchase) -> list[str]:
        values = (str(getattr(purchase, name)) for name in _FIELDS[purchase.do])
        return [purchase.do, *(quote(value, safe="") for value in values if value)]

    return ",".join(":".join(words(purchase)) for purchase in purchases)


def from_text(text: str) -> Purchases:
    """Read what `as_text` wrote, or raise ValueError."""
    found: list[Purchase] = []
    for part in text.split(",") if text else ():
        kind, *values = map(unquote, part.split(":"))
        if kind not in _FIELDS or len(found) == _MOST_PURCHASES or not unquote(part).isprintable():
            raise ValueError(f"{part!r} is no purchase.")
        entry = ENTRY.validate_python(
            {"do": kind, **dict(zip(_FIELDS[kind], values, strict=False))}
        )
        assert isinstance(entry, Purchase)
        found.append(entry)
    return tuple(found)


def purchases_in(entries: Sequence[Entry]) -> Purchases:
    """Return the entries as purchases, or none if any is something else. A find is as if bought."""
    found = [Buy(item=e.item) if isinstance(e, Acquire) and not e.custom else e for e in entries]
    purchases = tuple(entry for entry in found if isinstance(entry, Purchase))
    return purchases if len(purchases) == len(entries) <= _MOST_PURCHASES else ()


def rule_of(build: Build, purchase: Purchase) -> Talent | Item | None:
    if isinstance(purchase, Learn):
        return build.book.talents.get(purchase.talent)
    return definition(build, purchase.item) if isinstance(purchase, Buy) else None


def priced(build: Build, purchases: Purchases) -> list[PricedPurchase]:
    """Name and price purchases, all of which the rules must know."""
    _, quotes = quote_all(build, purchases)
    return [
        PricedPurchase(_name_of(build, purchase), judged.xp, judged.copper)
        for purchase, judged in zip(purchases, quotes, strict=True)
    ]


def are_known(build: Build, purchases: Purchases) -> bool:
    book = build.book
    return all(
        purchase.attribute in book.attributes
        if isinstance(purchase, Raise)
        else purchase.skill in book.trainable
        if isinstance(purchase, Unlock | Train)
        else rule_of(build, purchase)
        for purchase in purchases
    )


def putting_on(record: Record, purchases: Purchases) -> Differences:
    """Return the differences that equip all that is bought, in place of what is worn."""
    return record.state.change_to(_bought(record.build, record.state, purchases).state)


def rested_with(record: Record, purchases: Purchases = ()) -> Record:
    """Return the character unhurt and rested, with these purchases, legal or not."""
    worn = {name: n for name, n in record.state.counters.items() if name.startswith("equipped:")}
    named = tuple(for_best_weapon(record, purchase) for purchase in purchases)
    return _bought(record.build, State(worn), named)


def for_best_weapon(record: Record, purchase: Purchase) -> Purchase:
    """Name the likeliest weapon for a talent that needs one and has none."""
    if not isinstance(purchase, Learn) or purchase.choice:
        return purchase
    talent = record.build.book.talents.get(purchase.talent)
    if talent and talent.choice and talent.choice.kind == "weapon" and record.sheet.best_attack:
        weapon = record.sheet.best_attack.weapon
        return replace(purchase, choice=record.build.book.items.get(weapon.slug, weapon).name)
    return purchase


def _bought(build: Build, state: State, purchases: Purchases) -> Record:
    after = quote_all(build, purchases)[0] if purchases else build
    for key in (purchase.item for purchase in purchases if isinstance(purchase, Buy)):
        if (item := definition(after, key)) and item.can_equip:
            state = state.after(equip(after, state, key))
    return Record(after, state)


def _name_of(build: Build, purchase: Purchase) -> str:
    if isinstance(purchase, Unlock | Train | Raise):
        return training_name(build.book, purchase)
    rule = rule_of(build, purchase)
    assert rule
    choice = purchase.choice if isinstance(purchase, Learn) else ""
    return f"{rule.name} ({choice})" if choice else rule.name
