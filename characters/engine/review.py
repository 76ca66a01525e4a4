"""What a GM would want to look at in a character that the rules allow."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from characters.engine import entries as history
from characters.engine.build import Build, opening
from characters.engine.changes import Changes, changes
from characters.engine.entries import Entry
from characters.engine.homebrew import not_on_offer
from characters.engine.money import format_coin
from characters.engine.possessions import definition
from characters.engine.record import Record
from characters.engine.talents import talent_price
from characters.engine.telling import tell
from characters.engine.training import training_price
from characters.engine.words import signed
from rules.book import Rule
from rules.homebrew import CARRIED, homebrew_in, kind_of
from rules.switches import Switches

UNMET = "Unmet requirements"
OWN_XP = "Self-awarded XP"
OWN_GOODS = "Self-awarded coin and items"
OWN_EXCEPTIONS = "Exceptions on the player's own word"
UNDONE = "Undone while away from this party"
NOT_ON_OFFER = "No longer on offer"
OWN_RULES = "Homebrew that is not this party's, or not its present version"
PRICES = "Prices that differ from the book's"
FUMBLES = "Fumble points"
RECHOSEN = "Changed creation choices"
EXCEPTIONS = "The GM's exceptions"
HEADINGS = (
    UNMET,
    OWN_XP,
    OWN_GOODS,
    OWN_EXCEPTIONS,
    UNDONE,
    OWN_RULES,
    NOT_ON_OFFER,
    PRICES,
    FUMBLES,
    RECHOSEN,
    EXCEPTIONS,
)

Finding = tuple[str, str]


@dataclass(frozen=True)
class Since:
    """What has happened after some point in the history."""

    lines: list[str]
    changes: Changes


def findings(
    record: Record, rules: Switches, vouched: Collection[int], first: int = 0
) -> dict[str, list[str]]:
    """Lines under headings, for the history from place `first` on.

    `vouched` are the places that the party itself wrote. An entry's own `by` proves nothing,
    since a file can say anything.
    """
    build = record.build
    entries = [(place, entry) for place, entry in build.standing() if place >= first][::-1]
    found = [
        *((UNMET, f"{p.item.name} needs {p.unmet}") for p in record.sheet.gear if p.unmet),
        *(f for place, entry in entries for f in _about(build, entry, rules, place in vouched)),
        *((OWN_RULES, _rule(rule)) for rule in homebrew_in(build.book) if rule.pack == CARRIED),
        # Nobody can come by these inside the party, so one approval settles them.
        *((NOT_ON_OFFER, f"{r.name} ({kind_of(r)})") for r in not_on_offer(record) if not first),
        *_undone_by_the_player(build, vouched, first),
        *_fumbles(build, [entry for _, entry in entries]),
    ]
    grouped = {heading: [line for under, line in found if under == heading] for heading in HEADINGS}
    return {heading: lines for heading, lines in grouped.items() if lines}


def since(record: Record, first: int) -> Since:
    build = record.build
    earlier = Build(build.book, build.origin, build.options, build.entries[:first])
    lines = [told_in_full(build, entry) for entry in build.entries[first:]]
    return Since(lines, changes(replace(record, build=earlier).sheet, record.sheet))


def told_in_full(build: Build, entry: Entry) -> str:
    """With its amount of coin and its note."""
    told = tell(build, entry)
    if isinstance(entry, history.Coin | history.Sell):
        told += f" ({format_coin(abs(entry.copper))})"
    return f"{told}: “{entry.note}”" if entry.note else told


def _about(build: Build, entry: Entry, rules: Switches, is_vouched: bool) -> Iterator[Finding]:
    match entry:
        case history.Grant() | history.Adjust():
            yield EXCEPTIONS if is_vouched else OWN_EXCEPTIONS, told_in_full(build, entry)
        case _ if is_vouched:
            return
        case history.Start():
            yield from _opening(build, entry, rules)
        case history.Award():
            yield OWN_XP, told_in_full(build, entry)
        case history.Gain() | history.Coin() if history.copper_change(entry) >= 0:
            yield OWN_GOODS, told_in_full(build, entry)
        case history.Rechoose():
            purse = f" (purse {format_coin(entry.copper)})" if entry.copper else ""
            yield RECHOSEN, told_in_full(build, entry) + purse
        case history.Buy() | history.Sell():
            yield from _coin_price(build, entry)
        case history.Learn() | history.Unlock() | history.Train() | history.Raise():
            if entry.paid != (listed := _xp_price(build, entry)):
                yield PRICES, f"{tell(build, entry)} for {entry.paid} XP, not {listed}"


def _undone_by_the_player(build: Build, vouched: Collection[int], first: int) -> Iterator[Finding]:
    """Outside a party a player can take back anything: a GM's penalty, or one side of a gift."""
    for place, entry in enumerate(build.entries[first:], first):
        if isinstance(entry, history.Undo) and place not in vouched:
            undone = (build.entries[earlier] for earlier in entry.entries if earlier in vouched)
            yield from ((UNDONE, told_in_full(build, each)) for each in undone)


def _rule(rule: Rule) -> str:
    return f"{rule.name} ({kind_of(rule)})" + (f": “{rule.text}”" if rule.text else "")


def _opening(build: Build, start: history.Start, rules: Switches) -> Iterator[Finding]:
    due = opening(build.book, build.origin, rules)
    if start.xp > due.xp:
        yield OWN_XP, f"Set out with {start.xp} XP, where this party gives {due.xp}"
    if start.copper > due.copper:
        had, given = format_coin(start.copper), format_coin(due.copper)
        yield OWN_GOODS, f"Set out with {had}, where this party gives {given}"


def _xp_price(build: Build, entry: history.XpPurchase) -> int | None:
    if not isinstance(entry, history.Learn):
        return training_price(entry)
    talent = build.book.talents.get(entry.talent)
    return talent_price(talent.tier) if talent else entry.paid


def _coin_price(build: Build, entry: history.Buy | history.Sell) -> Iterator[Finding]:
    item, copper = definition(build, entry.item), abs(history.copper_change(entry))
    told = f"{tell(build, entry)} for {format_coin(copper)}"
    if not item or item.price is None:
        yield PRICES, f"{told}, with no price in the book"
        return
    listed = item.price * (entry.units or item.lot) // item.lot
    if copper != listed:
        yield PRICES, f"{told}, not {format_coin(listed)}"


def _fumbles(build: Build, entries: list[Entry]) -> Iterator[Finding]:
    points = Counter(e.skill for e in entries if isinstance(e, history.Fumble) and not e.wasted)
    for slug, count in points.items():
        skill = build.book.trainable.get(slug)
        yield FUMBLES, f"{skill.name if skill else slug} {signed(count)}"
