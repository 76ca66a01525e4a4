"""Whom a change to a party's pack reaches."""

from dataclasses import dataclass

from characters.engine.changes import Changes
from characters.engine.homebrew import Passage, keys_held, passage
from characters.models import Character, Party
from characters.queries.records import records_of
from rules.book import Rule, Rulebook
from rules.homebrew import Pack, key_of


@dataclass(frozen=True)
class Reached:
    character: Character
    # Of the rules that change: those that it has, and those that it keeps as they were.
    has: list[str]
    keeps: list[str]
    changes: Changes


def passages(party: Party, book: Rulebook, pack: Pack) -> dict[Character, Passage]:
    """Drafts, the retired and the binned too, since any of them may be played again."""
    characters = list(party.characters.filter(eda__isnull=False).select_related("eda"))
    records = records_of(characters)
    return {c: passage(records[c.pk], book, pack, is_draft=c.is_draft) for c in characters}


def reached(party: Party, book: Rulebook, pack: Pack, changing: list[Rule]) -> list[Reached]:
    found = []
    for character, moved in passages(party, book, pack).items():
        held, kept = keys_held(moved.before.sheet), set(map(key_of, moved.kept))
        keeps = [rule.name for rule in changing if key_of(rule) in kept]
        has = [rule.name for rule in changing if key_of(rule) in held - kept]
        if (has or keeps or moved.changes) and not character.binned_at:
            found.append(Reached(character, has, keeps, moved.changes))
    return sorted(found, key=lambda one: one.character.name)
