"""This module finds what a GM would ask about in a character's history."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from characters.engine import entries as history
from characters.engine.build import Build, opening
from characters.engine.changes import Changes, changes
from characters.engine.entries import CustomItem, Entry
from characters.engine.homebrew import not_on_offer
from characters.engine.money import format_coin
from characters.engine.possessions import definition
from characters.engine.record import Record
from characters.engine.talents import talent_price
from characters.engine.telling import tell
from characters.engine.training import training_price
from characters.engine.words import counted, listed, signed
from rules.book import Rule, Rulebook
from rules.homebrew import CARRIED, homebrew_in, kind_of
from rules.switches import Switches

NPC = "NPC"
FROM_PAPER = "Worked out from paper"
UNMET = "Unmet requirements"
OWN_XP = "Self-awarded XP"
OWN_GOODS = "Self-awarded coin and items"
THROUGH_THE_STASH = "From the stash, but not from the GM's loot"
GIFTS = "Gifts from other characters"
OWN_EXCEPTIONS = "Exceptions on the player's own word"
CUSTOM_ITEMS = "Custom items"
UNDONE = "Undone while away from this party"
NOT_ON_OFFER = "No longer on offer"
OWN_RULES = "Homebrew that is not this party's, or not its present version"
PRICES = "Prices that differ from the book's"
FUMBLES = "Fumble points"
RECHOSEN = "Changed creation choices"
EXCEPTIONS = "The GM's exceptions"
HEADINGS = (
    NPC,
    FROM_PAPER,
    UNMET,
    OWN_XP,
    OWN_GOODS,
    THROUGH_THE_STASH,
    GIFTS,
    OWN_EXCEPTIONS,
    CUSTOM_ITEMS,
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
class ChangesSince:
    """This is what has happened to a character after some point in its history."""

    lines: list[str]
    changes: Changes


def as_of(record: Record, entries: int) -> Record:
    """Return the character with only the first so many entries of its history."""
    build = record.build
    if entries >= len(build.entries):
        return record
    earlier = Build(build.book, build.origin, build.options, build.entries[:entries])
    return replace(record, build=earlier)


def findings(
    record: Record,
    rules: Switches,
    vouched: Collection[int],
    first: int = 0,
    checked: Collection[int] = (),
    stashed: Mapping[int, str] | None = None,
    gifts: Collection[int] = (),
) -> dict[str, list[str]]:
    """Return lines under headings, for the history from place `first` on.

    `vouched` are the places that the party itself wrote. An entry's own `by` proves nothing,
    since a file can say anything. `checked` are those whose sums agreed with earlier rules.
    `stashed` are those of the stash, each with the other players who put in what it took.
    `gifts` are those of what other characters gave it, who may have left the party since.
    """
    build, stashed = record.build, stashed or {}
    entries = [(place, entry) for place, entry in build.standing() if place >= first][::-1]
    summed = {place: entry for place, entry in entries if _is_summed_up(build, place, entry)}
    entries = [(place, entry) for place, entry in entries if place not in summed]
    passed_on = [(entry, stashed[place]) for place, entry in entries if stashed.get(place)]
    # The GM made up the figures of loot, and a character's own things are listed where they came.
    entries = [(place, entry) for place, entry in entries if stashed.get(place) != ""]
    unchecked = [e for place, e in entries if place not in vouched and place not in checked]
    found = [
        *_paper_totals(build, list(summed.values())),
        *((UNMET, f"{p.item.name} needs {p.unmet}") for p in record.sheet.gear if p.unmet),
        *(f for place, entry in entries for f in _about(build, entry, place in vouched)),
        *(
            (THROUGH_THE_STASH, f"{told_in_full(build, replace(e, note=''))}: {by}")
            for e, by in passed_on
        ),
        *((GIFTS, told_in_full(build, entry)) for place, entry in entries if place in gifts),
        *(f for entry in unchecked for f in _odd_sums(build, entry, rules)),
        *((OWN_RULES, _rule(rule)) for rule in homebrew_in(build.book) if rule.pack == CARRIED),
        # Nobody can come by these inside the party, so one approval settles them.
        *((NOT_ON_OFFER, f"{r.name} ({kind_of(r)})") for r in not_on_offer(record) if not first),
        *_undone_by_the_player(build, vouched, first),
        *_fumbles(build, [entry for _, entry in entries]),
    ]
    grouped = {heading: [line for under, line in found if under == heading] for heading in HEADINGS}
    return {heading: lines for heading, lines in grouped.items() if lines}


def receipts_among(build: Build, places: Collection[int]) -> set[int]:
    """Return those of these places at which the character got coin or an item."""
    entries = ((place, build.entries[place]) for place in places if place < len(build.entries))
    return {
        place
        for place, entry in entries
        if isinstance(entry, history.Gain) or history.copper_change(entry) > 0
    }


def sound_places(build: Build, rules: Switches) -> set[int]:
    """Return the places of the start, purchases and sales whose sums agree with these rules."""
    return {
        place
        for place, entry in build.standing()
        if isinstance(entry, history.Start | history.Buy | history.Sell | history.XpPurchase)
        and not any(_odd_sums(build, entry, rules))
    }


def since(record: Record, first: int) -> ChangesSince:
    lines = [told_in_full(record.build, entry) for entry in record.build.entries[first:]]
    return ChangesSince(lines, changes(as_of(record, first).sheet, record.sheet))


def told_in_full(build: Build, entry: Entry) -> str:
    """Tell an entry with its amount of coin, the figures of a custom item, and its note."""
    told = tell(build, entry)
    if isinstance(entry, history.Sell):
        told += f" ({format_coin(abs(entry.copper))})"
    if custom := _custom_item(entry):
        told += f" ({_figures(build.book, custom)})"
    return f"{told}: “{entry.note}”" if entry.note else told


def _custom_item(entry: Entry) -> CustomItem | None:
    return getattr(entry, "custom", None)


def _figures(book: Rulebook, item: CustomItem) -> str:
    styles = [book.styles[slug].name for slug in item.styles if slug in book.styles]
    base = book.items.get(item.like)
    figures = {
        item.kind: True,
        f"based on {base.name if base else ''}": base,
        f"damage {item.damage}": item.damage is not None,
        listed(styles, "or"): styles,
        f"Defense {item.defense}": item.defense,
        "both hands": item.two_hands,
        "heavy": item.heavy,
        "a tool": item.tool,
        f"“{item.text}”": item.text,
    }
    return ", ".join(figure for figure, applies in figures.items() if applies)


def _is_summed_up(build: Build, place: int, entry: Entry) -> bool:
    """A file can claim any entry for paper, so the sum hides none that a GM must see for itself."""
    if not build.start or place >= build.start.from_paper:
        return False
    if build.is_npc:
        return True
    if isinstance(entry, history.Gain):
        if entry.custom:
            return entry.custom == CustomItem(name=entry.custom.name)
        # The sum says what the gear is worth, which tells nothing of an item without a price.
        item = definition(build, entry.item)
        return item is not None and item.price is not None and item.kind != "relic"
    if isinstance(entry, history.XpPurchase):
        return entry.paid == _xp_price(build, entry)
    return isinstance(entry, history.Award | history.Coin | history.Fumble)


def _paper_totals(build: Build, entries: list[Entry]) -> Iterator[Finding]:
    if build.is_npc:
        yield NPC, "Made outside the rules, so not a legal player character"
    elif build.start and entries:
        paper = Build(build.book, build.origin, build.options, [build.start, *entries])
        gear = [(definition(paper, key), units) for key, units in paper.units.items()]
        worth = sum((item.price or 0) * units // item.lot for item, units in gear if item)
        totals = (
            f"{paper.xp_earned} XP earned",
            f"{paper.xp_spent} spent",
            counted(paper.fumbles.total(), "fumble point"),
            f"{counted(len(gear), 'item')} worth {format_coin(worth)}",
            f"a purse of {format_coin(paper.copper)}",
        )
        yield FROM_PAPER, listed(totals)


def _about(build: Build, entry: Entry, is_by_party: bool) -> Iterator[Finding]:
    match entry:
        case history.Grant() | history.Adjust():
            yield EXCEPTIONS if is_by_party else OWN_EXCEPTIONS, told_in_full(build, entry)
        # A gift is listed too, since some player made up its figures.
        case _ if _custom_item(entry):
            yield CUSTOM_ITEMS, told_in_full(build, entry)
        case _ if is_by_party:
            return
        case history.Award():
            yield OWN_XP, told_in_full(build, entry)
        case history.Gain() | history.Coin() if history.copper_change(entry) >= 0:
            yield OWN_GOODS, told_in_full(build, entry)
        case history.Rechoose():
            purse = f" (purse {format_coin(entry.copper)})" if entry.copper else ""
            yield RECHOSEN, told_in_full(build, entry) + purse


def _odd_sums(build: Build, entry: Entry, rules: Switches) -> Iterator[Finding]:
    match entry:
        case history.Start():
            yield from _opening(build, entry, rules)
        case history.Buy() | history.Sell():
            yield from _coin_price(build, entry)
        case history.Learn() | history.Unlock() | history.Train() | history.Raise():
            if entry.paid != (price := _xp_price(build, entry)):
                yield PRICES, f"{tell(build, entry)} for {entry.paid} XP, not {price}"


def _undone_by_the_player(build: Build, by_party: Collection[int], first: int) -> Iterator[Finding]:
    """Outside a party a player can take back anything: a GM's penalty, or one side of a gift."""
    for place, entry in enumerate(build.entries[first:], first):
        if isinstance(entry, history.Undo) and place not in by_party:
            undone = (build.entries[earlier] for earlier in entry.entries if earlier in by_party)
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
    price = item.price * (entry.units or item.lot) // item.lot
    if copper != price:
        yield PRICES, f"{told}, not {format_coin(price)}"


def _fumbles(build: Build, entries: list[Entry]) -> Iterator[Finding]:
    points = Counter(e.skill for e in entries if isinstance(e, history.Fumble) and not e.wasted)
    for slug, count in points.items():
        skill = build.book.trainable.get(slug)
        yield FUMBLES, f"{skill.name if skill else slug} {signed(count)}"


# These names were released, and programs may use them.
Since = ChangesSince
