"""The homebrew that a character owns, and how it comes whole through a change of rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from characters.engine.advancement import replay
from characters.engine.build import Build
from characters.engine.changes import Changes, changes
from characters.engine.choices import Choices
from characters.engine.entries import Acquire, Entry, Rechoose
from characters.engine.faults import Fault, added
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from characters.engine.standing import standing_faults
from rules.book import Item, Rule, Rulebook, Spell
from rules.homebrew import (
    CARRIED,
    Homebrew,
    Pack,
    find_rule,
    homebrew_behind,
    homebrew_in,
    key_of,
    with_pack,
)
from rules.names import slug_of


@dataclass(frozen=True)
class Passage:
    """A character under other rules."""

    before: Record
    after: Record
    # What it owns and the new pack lacks, together with `kept`.
    carried: Homebrew
    # Rules that it keeps as they were, since the new pack's would make it illegal.
    kept: list[Rule]

    @cached_property
    def changes(self) -> Changes:
        return changes(self.before.sheet, self.after.sheet)


def owned_homebrew(record: Record) -> Homebrew:
    """All that the character needs in order to be read anywhere, undone entries included."""
    book = record.build.book
    if not any(homebrew_in(book)):
        return Homebrew()
    slugs = {*_named_in_choices(record.build.origin), *(s.slug for s in record.sheet.spells)}
    slugs.update(slug for entry in record.build.entries for slug in _named_in(entry))
    slugs.update(item.slug for item in book.items.values() if item.innate)
    return Homebrew.of(map(_as_carried, homebrew_behind(book, slugs)))


def passage(record: Record, book: Rulebook, pack: Pack, *, is_draft: bool = False) -> Passage:
    """Move a character to the book and this pack. A draft's choices can still give way."""
    owned, offered = owned_homebrew(record).rules, {key_of(r) for r in pack.homebrew.rules}
    lacking = [rule for rule in owned if key_of(rule) not in offered]

    def under(kept: list[Rule]) -> Build:
        old, rules = record.build, with_pack(book, pack.with_rules(*lacking, *kept))
        return Build(rules, old.origin, old.options, old.entries)

    kept: list[Rule] = []
    if len(lacking) < len(owned) and not is_draft and _harms(record.build, under([])):
        kept = [rule for rule in owned if rule not in lacking]
        for rule in list(kept):
            fewer = [other for other in kept if other is not rule]
            if not _harms(record.build, under(fewer)):
                kept = fewer
    after = replace(record, build=under(kept))
    return Passage(record, after, Homebrew.of([*lacking, *kept]), kept)


def keys_held(sheet: Sheet) -> set[str]:
    """The keys of the rules that a character has."""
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
    """What a character has that is hidden or retired, apart from what it carries itself."""
    held = (find_rule(record.build.book, key) for key in sorted(keys_held(record.sheet)))
    return [rule for rule in held if rule and rule.retired and rule.pack != CARRIED]


def going_with(item: Item, giver: Rulebook, receiver: Rulebook) -> list[Rule]:
    """The homebrew that a gift needs, and its receiver lacks."""
    needed = homebrew_behind(giver, {item.slug})
    return [_as_carried(rule) for rule in needed if not find_rule(receiver, key_of(rule))]


def _harms(before: Build, after: Build) -> bool:
    """Whether the sheet, or a replay of its history, has a fault that it did not have."""
    if added(standing_faults(before), standing_faults(after)):
        return True
    return not _replayed(after) <= _replayed(before)


def _replayed(build: Build) -> set[tuple[int | None, str]]:
    faults: list[Fault] = replay(build.book, build.origin, build.options, build.entries)[1]
    return {(fault.entry, fault.rule) for fault in faults}


def _as_carried(rule: Rule) -> Rule:
    """It is on offer no longer. A spell is never bought, so it stays on the sheet."""
    return replace(rule, pack=CARRIED, retired=not isinstance(rule, Spell))


def _named_in_choices(choices: Choices) -> Iterator[str]:
    yield from (choices.lineage, choices.heritage, choices.talent, *choices.skills)
    yield slug_of(choices.talent_choice)


def _named_in(entry: Entry) -> Iterator[str]:
    for key in ("talent", "skill", "item", "target"):
        yield getattr(entry, key, "").rpartition(":")[2]
    if choice := getattr(entry, "choice", ""):
        yield slug_of(choice)
    if isinstance(entry, Acquire) and entry.custom:
        yield entry.custom.like
    elif isinstance(entry, Rechoose):
        yield from _named_in_choices(entry.choices)
