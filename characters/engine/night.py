"""A night is all that happened to a character while they were played on paper.

It is held as differences, so whatever happened on the site meanwhile still counts.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from characters.engine import entries as history
from characters.engine.advancement import quote_all
from characters.engine.build import Build
from characters.engine.choices import NAME_LENGTH
from characters.engine.entries import Entry
from characters.engine.numerals import UnclearText
from characters.engine.play.afflicting import MOST_OF_AN_INJURY, heal, injure
from characters.engine.play.moves import Move
from characters.engine.play.pools import PoolAdjustment
from characters.engine.play.tally import MOST_IN_A_POOL, MoveBuilder
from characters.engine.possessions import definition
from characters.engine.record import Record
from characters.engine.state import TEMPORARY_HP, counter
from characters.engine.telling import tell
from characters.engine.trading import new_possession_id
from characters.engine.typed_names import NameReader, split_list
from rules.book import Condition, Injury
from rules.names import slug_of

TITLE = "A night on paper"


@dataclass(frozen=True)
class Night:
    """A night is how much each thing changed, with what the player wrote down.

    In Eda the amounts are named "xp", "coin", "hp", "ip", "temporary-hp" and "reactions", or else
    by a kind and a slug: "fumble", "talent", "condition", "injury", "treated", "disease" and "used"
    for rules, and "item", "consumed" and "lost" for possessions. A "custom" item goes by its name.
    In Marrow they are named by gauge.
    """

    amounts: Mapping[str, int] = field(default_factory=dict)
    journal: str = ""
    # This goes on each entry that the night adds to the history.
    note: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "amounts", {k: n for k, n in self.amounts.items() if n})

    def __bool__(self) -> bool:
        return bool(self.amounts or self.journal)

    def __add__(self, other: "Night") -> "Night":
        amounts = Counter(self.amounts)
        amounts.update(other.amounts)
        journal = "\n\n".join(filter(None, (self.journal, other.journal)))
        return Night(amounts, journal, self.note or other.note)

    def about(self, kind: str) -> dict[str, int]:
        """Return the amounts of this kind, by slug."""
        parted = ((name.partition(":"), amount) for name, amount in self.amounts.items())
        return {slug: amount for (its, _, slug), amount in parted if its == kind}


def night_move(record: Record, night: Night) -> Move:
    """Return the night as one move. Its entries are judged when they are written."""
    builder = MoveBuilder(record)
    builder.entries += (replace(e, note=night.note) for e in _entries(record.build, night))
    build, quotes = quote_all(record.build, builder.entries)
    for line, times in Counter(_told(build, q.entry, q.xp) for q in quotes).items():
        builder.say(line if times == 1 else f"{line.removesuffix('.')}, {times} times.")
    _injure(builder, night)
    _afflict(builder, night)
    _spend(builder, night, record)
    _move_pools(builder, night, record, build)
    return builder.move("change", TITLE)


def items_typed(text: str, build: Build, names: NameReader, kind: str = "item") -> Night:
    """Read a list such as "2 torches, rope". What is gained and has no rule is a custom item."""
    found = Night()
    for part in split_list(text):
        typed = names.item(part)
        slug = typed.rule.slug if typed.rule else ""
        if own := _owned(build, part) or _owned(build, typed.name, "" if kind == "item" else slug):
            # A second Sword is the book's, even if the first is a memento.
            slug = slug if slug and kind == "item" else own
        if not slug and kind != "item":
            raise UnclearText(f'There is no "{typed.name[:60]}" in the pack.{typed.hint}')
        name = f"{typed.name} ({typed.remark})" if typed.remark else typed.name
        if not slug and len(name) > NAME_LENGTH:
            raise UnclearText(f"An item's name has at most {NAME_LENGTH} letters.")
        found += Night({f"{kind}:{slug}" if slug else f"custom:{name}": typed.count})
    return found


def ailments_typed(text: str, names: NameReader, *, healed: bool = False) -> Night:
    """Read a list of injuries, diseases and conditions, such as "Deep Gash (treated), Gut-Rot"."""
    found = Night()
    for part in split_list(text):
        typed = names.ailment(part)
        if not (rule := typed.rule):
            raise UnclearText(f'There is no injury or disease "{typed.name[:60]}".{typed.hint}')
        is_healed = healed or typed.remark.lower() in ("healed", "cured")
        count = -typed.count if is_healed else typed.count
        found += Night({f"{type(rule).__name__.lower()}:{rule.slug}": count})
        if isinstance(rule, Injury) and typed.remark.lower() == "treated":
            found += Night({f"treated:{rule.slug}": count})
        elif typed.remark and not is_healed and not isinstance(rule, Condition):
            found += Night(journal=part)
    return found


def _owned(build: Build, name: str, slug: str = "") -> str:
    """Return the id of the possession that has this name, or else counts as this book item."""
    keys = (key for key in ("memento", *build.units) if build.units_of(key) > 0)
    items = {key: item for key in keys if (item := definition(build, key))}
    wanted = (slug_of(name), slug_of(name).removesuffix("s"))
    named = (key for key, item in items.items() if slug_of(item.piece) in wanted)
    alike = (key for key, item in items.items() if item.slug == slug)
    return next(named, "") or next(alike, "")


def _entries(build: Build, night: Night) -> Iterator[Entry]:
    """What was gained comes before what it may have paid for."""
    if xp := night.amounts.get("xp"):
        yield history.Award(xp=xp)
    for skill, times in night.about("fumble").items():
        yield from [history.Fumble(skill=skill)] * times
    if copper := night.amounts.get("coin"):
        yield history.Coin(copper=copper)
    yield from _item_entries(build, night)
    for named, times in night.about("talent").items():
        talent, _, choice = named.partition(":")
        if times > 0:
            yield history.Learn(talent=talent, choice=choice)


def _item_entries(build: Build, night: Night) -> Iterator[Entry]:
    changed = Counter(night.about("item"))
    for name, units in night.about("custom").items():
        if own := _owned(build, name):
            changed[own] += units
        elif units > 0:
            key, custom = new_possession_id(build, name), history.CustomItem(name=name)
            build = build.after(entry := history.Gain(item=key, custom=custom, units=units))
            yield entry
    for key, units in changed.items():
        item = definition(build, key)
        if units > 0:
            yield history.Gain(item=key, units=units)
        elif units:
            yield (history.Use if item and item.consumable else history.Drop)(
                item=key, units=-units
            )
    yield from (history.Use(item=key, units=n) for key, n in night.about("consumed").items())
    yield from (history.Drop(item=key, units=n) for key, n in night.about("lost").items())


def _told(build: Build, entry: Entry, price: int) -> str:
    match entry:
        case history.Learn():
            return f"{tell(build, entry)} for {price} XP."
        case history.Gain(custom=history.CustomItem()):
            return f"{tell(build, entry)}, as a custom item."
    return f"{tell(build, entry)}."


def _injure(builder: MoveBuilder, night: Night) -> None:
    book = builder.book
    for slug, times in night.about("injury").items():
        if injury := book.injuries.get(slug):
            for _ in range(min(times, MOST_OF_AN_INJURY)):
                injure(builder, injury)
            if times < 0 and (had := builder.count(counter("injury", slug))):
                heal(builder, injury, leaving=max(had + times, 0))
    for slug, times in night.about("treated").items():
        name, had = counter("treated", slug), builder.count(counter("injury", slug))
        if builder.set(name, max(min(builder.count(name) + times, had), 0)) and times > 0:
            builder.say("It is treated.")


def _afflict(builder: MoveBuilder, night: Night) -> None:
    book = builder.book
    for slug, change in night.about("disease").items():
        if slug in book.diseases and builder.set(counter("disease", slug), int(change > 0)):
            builder.say(f"{book.diseases[slug].name} is {'caught' if change > 0 else 'cured'}.")
    for slug, levels in night.about("condition").items():
        if slug in book.conditions:
            builder.set_condition(slug, builder.level_of(slug) + levels)


def _spend(builder: MoveBuilder, night: Night, record: Record) -> None:
    for use in Record(record.build, builder.state).sheet.limited_uses:
        left = max(min(use.left - night.about("used").get(use.slug, 0), use.uses.count), 0)
        if left != use.left:
            builder.set(counter("used", use.slug), use.uses.count - left)
            builder.say(f"{use.name}: {use.left} → {left} left.")
    if reactions := night.amounts.get("reactions"):
        builder.change_reactions(reactions)
    had = builder.count(TEMPORARY_HP)
    builder.shift(
        PoolAdjustment("temporary-hp", night.amounts.get(TEMPORARY_HP, 0), MOST_IN_A_POOL)
    )
    if builder.count(TEMPORARY_HP) != had:
        builder.say(f"Temporary HP {had} → {builder.count(TEMPORARY_HP)}.")


def _move_pools(builder: MoveBuilder, night: Night, record: Record, build: Build) -> None:
    """What the player wrote down already allows for a maximum that moved in the same night."""
    hp, ip = night.amounts.get("hp"), night.amounts.get("ip")
    before = after = builder.vitals
    if (hp or ip) and (builder.entries or builder.state != record.state):
        after = Record(build, builder.state).sheet.vitals
    if hp:
        wanted = max(min(before.hp + hp, after.max_hp.value), 0)
        builder.shift(PoolAdjustment("hp", wanted - after.hp, after.max_hp.value))
        if wanted != before.hp:
            builder.say(f"HP {before.hp} → {wanted}.")
    if ip:
        builder.change_ip(ip - (after.ip - before.ip))
