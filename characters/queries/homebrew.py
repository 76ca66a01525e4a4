"""These queries work out what a change to a party's pack does to each of its characters."""

from dataclasses import dataclass, replace

from characters.engine.build import Build
from characters.engine.changes import Changes, changes
from characters.engine.creation import basket_of, opening_entries
from characters.engine.entries import Switch
from characters.engine.homebrew import RulesChange, keys_held, rules_change
from characters.engine.house_rules import switches_for
from characters.engine.record import Record
from characters.engine.sheet import Sheet
from characters.models import Character, Party
from characters.queries.parties import character_names
from characters.queries.records import records_of
from rules.book import Rule, Rulebook
from rules.homebrew import Pack, key_of
from rules.renaming import Renames
from rules.switches import Switches


@dataclass(frozen=True)
class AffectedCharacter:
    """This is one character's part in the preview of a change to the pack."""

    character: Character
    # These name the changing rules that it has, and those that it keeps as they were.
    has: list[str]
    keeps: list[str]
    changes: Changes
    # What the party calls it.
    name: str = ""


def rules_changes(
    party: Party, book: Rulebook, pack: Pack, renames: Renames | None = None
) -> dict[Character, RulesChange]:
    """Drafts, the retired and the binned count too, since any of them may be played again."""
    characters = list(party.characters.filter(eda__isnull=False).select_related("eda"))
    records = records_of(characters)
    return {
        c: rules_change(records[c.pk], book, pack, is_draft=c.is_draft, renames=renames)
        for c in characters
    }


def affected_characters(
    party: Party,
    book: Rulebook,
    pack: Pack,
    changing: list[Rule],
    renames: Renames | None = None,
    switches: Switches | None = None,
) -> list[AffectedCharacter]:
    """Return those whom this pack, and then any new house rules, would affect."""
    found, names = [], character_names(party)
    for character, change in rules_changes(party, book, pack, renames).items():
        after = under_switches(change.after, switches, is_draft=character.is_draft).sheet
        held, kept = keys_held(after), set(map(key_of, change.kept))
        keeps = [rule.name for rule in changing if key_of(rule) in kept]
        has = [rule.name for rule in changing if key_of(rule) in held - kept]
        differences = sheet_changes(change.before.sheet, after)
        if (has or keeps or differences) and not character.binned_at:
            name = names.get(character.pk, str(character))
            found.append(AffectedCharacter(character, has, keeps, differences, name))
    return sorted(found, key=lambda one: one.name)


Reached, passages, reached = AffectedCharacter, rules_changes, affected_characters


def sheet_changes(before: Sheet, after: Sheet) -> Changes:
    """Compare two sheets. Nobody buys a spell or a ritual, so only the GM changes which one has."""
    found = changes(before, after)
    for old, new in ((before.spells, after.spells), (before.rituals, after.rituals)):
        had, has = {rule.name for rule in old}, {rule.name for rule in new}
        if had and has:
            gained, lost = found.gained + sorted(has - had), found.lost + sorted(had - has)
            found = replace(found, gained=gained, lost=lost)
    return found


def under_switches(record: Record, switches: Switches | None, *, is_draft: bool) -> Record:
    """Return the character under these house rules. A draft's purse and XP follow them too."""
    if not switches:
        return record
    build = record.build
    if not is_draft:
        return replace(record, build=build.after(Switch(options=switches_for(build, switches))))
    entries = opening_entries(build.book, build.origin, switches, basket_of(build))
    return replace(record, build=Build(build.book, build.origin, switches, entries))
