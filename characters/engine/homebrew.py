"""These functions find the homebrew that a character owns, and move it to other rules."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from characters.engine.advancement import replay
from characters.engine.build import Build
from characters.engine.changes import Changes, changes
from characters.engine.choices import find_memento
from characters.engine.creation import basket_of, opening_entries
from characters.engine.entries import Rechoose
from characters.engine.faults import added
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from characters.engine.standing import standing_faults
from characters.engine.state import State
from rules.book import Heritage, Item, Rule, Rulebook, Skill, Spell
from rules.homebrew import (
    CARRIED,
    Homebrew,
    Pack,
    book_rules,
    find_rule,
    homebrew_behind,
    homebrew_in,
    is_same_in_play,
    key_of,
    name_key,
    with_pack,
)
from rules.merging import copies_of_the_book
from rules.renaming import Renames, keys_named_in, renamed

R = TypeVar("R", bound=Rule)


@dataclass(frozen=True)
class RulesChange:
    """A rules change is one character before and after moving to another pack."""

    before: Record
    after: Record
    # What it owns and the new rules lack, together with `kept`.
    carried: Homebrew
    # Rules that it keeps as they were, since the new version would make it illegal.
    kept: list[Rule]
    # Its rules that have another slug under the new rules.
    renames: Renames = field(default_factory=dict)

    @cached_property
    def changes(self) -> Changes:
        return changes(self.before.sheet, self.after.sheet)


def owned_homebrew(record: Record) -> Homebrew:
    """Return all that the character needs in order to be read anywhere, undone entries included."""
    book = record.build.book
    if not any(homebrew_in(book)):
        return Homebrew()
    named = _keys_named(record)
    # A replaced skill is on every sheet, trained or not.
    named.update(key for key, rule in book.replaced.items() if isinstance(rule, Skill))
    named.update(map(key_of, _lists_relied_on(record.build, named)))
    owned = homebrew_behind(book, {key.partition(":")[2] for key in named})
    return Homebrew.of(_as_carried(rule, key_of(rule) in book.replaced) for rule in owned)


def rules_change(
    record: Record,
    book: Rulebook,
    pack: Pack,
    *,
    is_draft: bool = False,
    in_party: bool = True,
    renames: Renames | None = None,
) -> RulesChange:
    """Move a character to the book and this pack. A draft's choices can still give way.

    In a party, the party's version of an entry applies, or else the book's. Outside one, a
    character keeps all as it is. `renames` are the pack's entries that change their slug.
    """
    owned = owned_homebrew(record).rules
    namesakes = _namesakes(record, owned, book, pack) if in_party else {}
    renames = {**namesakes, **(renames or {})}
    moved = _renamed_record(record, renames)
    owned = [_as_carried(r, bool(find_rule(book, key_of(r)))) for r in renamed(owned, renames)]
    offered = with_pack(book, pack)
    lacking = [
        rule
        for rule in owned
        if key_of(rule) not in pack.by_key and not (in_party and find_rule(book, key_of(rule)))
    ]

    def keeping(kept: list[Rule]) -> Build:
        old, own = moved.build, [*lacking, *kept]
        rules = with_pack(book, pack.with_rules(*own)) if own else offered
        if is_draft:
            basket = opening_entries(rules, old.origin, old.options, basket_of(old))
            return Build(rules, old.origin, old.options, basket)
        return Build(rules, old.origin, old.options, old.entries)

    kept: list[Rule] = []
    if not is_draft and (at_stake := _at_stake(moved, owned, lacking, offered)):
        # A fault that merging two entries uncovers is not one that keeping a rule could prevent.
        kept = _fewest(at_stake, keeping(at_stake) if renames else record.build, keeping)
    after = replace(moved, build=keeping(kept))
    return RulesChange(record, after, Homebrew.of([*lacking, *kept]), kept, renames)


def renamed_counter(name: str, renames: Renames) -> str:
    subject, _, slug = name.partition(":")
    if subject in ("condition", "injury", "treated", "felt", "disease"):
        return name
    new = renames.get(f"talent:{slug}") or renames.get(f"item:{slug}")
    return f"{subject}:{new}" if new else name


def keys_held(sheet: Sheet) -> set[str]:
    """Return the keys of the rules that a character has."""
    rules = [
        *filter(None, (sheet.lineage, sheet.heritage)),
        *(line.skill for line in sheet.trained),
        *(line.talent for line in sheet.talents),
        *(possession.item for possession in sheet.gear),
        *sheet.spells,
        *sheet.rituals,
    ]
    return set(map(key_of, rules))


def not_on_offer(record: Record) -> list[Rule]:
    """Return what a character has that is hidden or retired, apart from what it carries itself."""
    held = (find_rule(record.build.book, key) for key in sorted(keys_held(record.sheet)))
    return [rule for rule in held if rule and rule.retired and rule.pack != CARRIED]


def going_with(item: Item, giver: Rulebook, receiver: Rulebook) -> list[Rule]:
    """Return the homebrew that a gift needs, and its receiver lacks."""
    needed = homebrew_behind(giver, {item.slug})
    return [_as_carried(rule) for rule in needed if not find_rule(receiver, key_of(rule))]


def _keys_named(record: Record) -> set[str]:
    """Return the keys that the choices and the history name, and those of what everyone has."""
    build, book = record.build, record.build.book
    keys = set(keys_named_in([build.origin, *build.entries]))
    keys.update(map(key_of, (*record.sheet.spells, *record.sheet.rituals)))
    keys.update(key_of(item) for item in book.items.values() if item.innate)
    for choices in (build.origin, *(e.choices for e in build.entries if isinstance(e, Rechoose))):
        memento = find_memento(book.heritages.get(choices.heritage), choices.memento)
        keys.update(keys_named_in(memento))
    return keys


def _lists_relied_on(build: Build, named: set[str]) -> list[Heritage]:
    """Return the other heritages through whose borrowed talents the character bought any."""
    book = build.book
    lenders = [
        heritage
        for heritage in book.heritages.values()
        if key_of(heritage) not in named and any(f"talent:{t}" in named for t in heritage.borrows)
    ]

    def with_lists(kept: list[Heritage]) -> Build:
        talents = dict(book.talents)
        for heritage in (rule for rule in lenders if rule not in kept):
            for slug in talents.keys() & heritage.borrows:
                tags = tuple(tag for tag in talents[slug].tags if tag != heritage.slug)
                talents[slug] = replace(talents[slug], tags=tags or talents[slug].tags)
        return Build(replace(book, talents=talents), build.origin, build.options, build.entries)

    return _fewest(lenders, build, with_lists) if lenders else []


def _namesakes(record: Record, owned: list[Rule], book: Rulebook, pack: Pack) -> Renames:
    """Pair each rule that only the character has with the entry of its name in the new rules."""
    own = (rule for rule in owned if key_of(rule) not in pack.by_key)
    strangers = [rule for rule in own if not find_rule(book, key_of(rule))]
    if not strangers:
        return {}
    retired_first = sorted(pack.homebrew.rules, key=lambda rule: not rule.retired)
    entries = {name_key(rule): rule for rule in (*book_rules(book), *retired_first)}
    named, renames = _keys_named(record), {}
    for rule in strangers:
        # A character that has both has two things, whatever they are called.
        if (entry := entries.get(name_key(rule))) and key_of(entry) not in named:
            named.add(key_of(entry))
            renames[key_of(rule)] = entry.slug
    return {**renames, **copies_of_the_book(book, strangers)}


def _renamed_record(record: Record, renames: Renames) -> Record:
    """Only the choices and entries of its Build can be read: its Rulebook has the old slugs."""
    if not renames:
        return record
    old, state = record.build, State()
    for name, value in record.state.counters.items():
        state = state.after({renamed_counter(name, renames): value})
    origin, entries = renamed(old.origin, renames), renamed(old.entries, renames)
    return Record(Build(old.book, origin, old.options, entries), state, record.persona)


def _at_stake(
    record: Record, owned: list[Rule], lacking: list[Rule], offered: Rulebook
) -> list[Rule]:
    """Return the present version of each rule that bears on the character and would change."""
    present = {key_of(rule): rule for rule in owned}
    if offered.replaced:
        named = _keys_named(record)
        named.update(keys_named_in([find_rule(record.build.book, key) for key in named]))
        for key, original in offered.replaced.items():
            if key not in present and (key in named or isinstance(original, Skill)):
                present[key] = _as_carried(original, is_replacement=True)
    return [
        rule
        for key, rule in present.items()
        if rule not in lacking
        and (new := find_rule(offered, key))
        and not is_same_in_play(replace(new, retired=rule.retired), rule)
    ]


def _fewest(rules: list[R], before: Build, keeping: Callable[[list[R]], Build]) -> list[R]:
    """Return as few of these rules as must be kept for the character to gain no fault."""
    standing, replayed = standing_faults(before), _replayed(before)

    def harms(kept: list[R]) -> bool:
        after = keeping(kept)
        return bool(added(standing, standing_faults(after))) or not _replayed(after) <= replayed

    if not harms([]):
        return []
    for rule in list(rules):
        if not harms(fewer := [other for other in rules if other is not rule]):
            rules = fewer
    return rules


def _replayed(build: Build) -> set[tuple[int | None, str]]:
    faults = replay(build.book, build.origin, build.options, build.entries)[1]
    return {(fault.entry, fault.rule) for fault in faults}


def _as_carried(rule: Rule, is_replacement: bool = False) -> Rule:
    """A carried rule is not on offer, unless it is a spell or stands for a book entry."""
    return replace(rule, pack=CARRIED, retired=not (is_replacement or isinstance(rule, Spell)))


# These names were released, and programs may use them.
Passage = RulesChange
passage = rules_change
