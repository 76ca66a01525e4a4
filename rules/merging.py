"""These functions add one pack to another, and merge entries that are one under two slugs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from typing import Literal

from rules.book import Rule, Rulebook
from rules.homebrew import (
    CARRIED,
    Homebrew,
    Pack,
    as_replacement,
    book_rules,
    find_rule,
    is_same,
    key_of,
    name_key,
)
from rules.names import slug_of
from rules.renaming import Renames, renamed, renamed_pack

Resolution = Literal["ours", "theirs", "both"]


@dataclass(frozen=True)
class Conflict:
    """A conflict is an imported entry with the slug or the name of the party's or the book's."""

    theirs: Rule
    ours: Rule

    @property
    def key(self) -> str:
        return key_of(self.theirs)

    @property
    def default(self) -> Resolution:
        """Only a deliberate replacement of a book entry is taken unasked, since nothing is lost."""
        is_replacement = not self.ours.is_homebrew and self.ours.slug == self.theirs.slug
        return "theirs" if is_replacement else "ours"


def conflicts(book: Rulebook, ours: Pack, theirs: Pack) -> list[Conflict]:
    pairs = _counterparts(book, ours, theirs)
    renames = {pair.key: pair.ours.slug for pair in pairs}
    return [pair for pair in pairs if not _is_imported(renamed(pair.theirs, renames), pair.ours)]


def merged(book: Rulebook, ours: Pack, theirs: Pack, chosen: Mapping[str, Resolution]) -> Pack:
    """Add their pack to ours. `chosen` resolves conflicts, by the keys of their entries."""
    resolved = {c.key: chosen.get(c.key, c.default) for c in conflicts(book, ours, theirs)}
    pairs = {pair.key: pair for pair in _counterparts(book, ours, theirs)}
    renames = {
        key: _separate_slug(pair) if resolved.get(key) == "both" else pair.ours.slug
        for key, pair in pairs.items()
    }
    taken, shown = [], set()
    for rule in theirs.homebrew.in_pack(CARRIED).rules:
        key, new = key_of(rule), renamed(rule, renames)
        if key not in pairs or (key in resolved and resolved[key] != "ours"):
            if new.slug != rule.slug and (original := find_rule(book, key_of(new))):
                new = as_replacement(new, original)
                shown.add(key_of(new))
            taken.append(new)
    return ours.with_rules(*_named_apart(book, ours, taken)).hiding(theirs.hidden, shown)


def copies_of_hidden(book: Rulebook, pack: Pack) -> Renames:
    """Find each entry with the name of a hidden book entry, which is how version 1 replaced one."""
    own = pack.by_key
    hidden = {name_key(r): r for r in book_rules(book) if key_of(r) in pack.hidden - own.keys()}
    return {
        key: original.slug
        for key, rule in own.items()
        if not rule.retired
        and not find_rule(book, key)
        and (original := hidden.pop(name_key(rule), None))
    }


def copies_of_the_book(book: Rulebook, rules: list[Rule]) -> Renames:
    """Find the rules that were written in place of a book entry, among those of a character.

    Version 1's editor allowed a book entry's name only while that entry was hidden, and made
    the slug of that name and five random letters.
    """
    originals = {name_key(rule): rule for rule in book_rules(book)} if rules else {}
    return {
        key_of(rule): original.slug
        for rule in rules
        if (original := originals.get(name_key(rule)))
        and re.fullmatch(rf"{slug_of(original.name)}-[a-z0-9]{{5}}", rule.slug)
        and not find_rule(book, key_of(rule))
    }


def upgraded(book: Rulebook, carried: Homebrew) -> tuple[Homebrew, Renames]:
    """Return a character's homebrew with version 1's copies as replacements, and their slugs."""
    if not (renames := copies_of_the_book(book, carried.rules)):
        return carried, {}
    # A carried rule is retired, and a retired replacement would give way to the book's entry.
    copies = (replace(rule, retired=False) for rule in carried.rules if key_of(rule) in renames)
    pack = with_replacements(book, Pack(homebrew=carried).with_rules(*copies), renames)
    return pack.homebrew, renames


def with_replacements(book: Rulebook, pack: Pack, renames: Renames) -> Pack:
    """Turn these entries into replacements of the book entries whose slugs they take."""
    keys = {f"{key.partition(':')[0]}:{slug}" for key, slug in renames.items()}
    pack = renamed_pack(pack, renames)
    originals = (rule for rule in book_rules(book) if key_of(rule) in keys)
    replacements = [as_replacement(pack.by_key[key_of(rule)], rule) for rule in originals]
    return pack.with_rules(*replacements).hiding(set(), keys)


def _counterparts(book: Rulebook, ours: Pack, theirs: Pack) -> list[Conflict]:
    """Pair their entries with ours by slug, or else by name. Each of ours is paired once."""
    known = {key_of(rule): rule for rule in book_rules(book)} | ours.by_key
    retired_first = sorted(ours.homebrew.rules, key=lambda rule: not rule.retired)
    named = {name_key(rule): key_of(rule) for rule in (*book_rules(book), *retired_first)}
    free = known.keys() - theirs.by_key.keys()
    pairs = []
    for rule in sorted(theirs.homebrew.rules, key=lambda rule: rule.retired):
        if (key := key_of(rule)) in known:
            pairs.append(Conflict(rule, known[key]))
        elif (namesake := named.get(name_key(rule), "")) in free:
            free.remove(namesake)
            pairs.append(Conflict(rule, known[namesake]))
    return pairs


def _is_imported(theirs: Rule, ours: Rule) -> bool:
    """Say whether ours is theirs, but for any number that an import gave its name."""
    unnumbered = replace(ours, name=re.sub(r" \(\d+\)$", "", ours.name))
    return is_same(theirs, ours) or is_same(theirs, unnumbered)


def _separate_slug(conflict: Conflict) -> str:
    rule = conflict.theirs
    if rule.slug != conflict.ours.slug:
        return rule.slug
    # The same entry, imported again, gets the same slug and is not added twice.
    return f"{rule.slug[:90].strip('-')}-{sha256(repr(rule).encode()).hexdigest()[:6]}"


def _named_apart(book: Rulebook, ours: Pack, taken: list[Rule]) -> list[Rule]:
    """Number each incoming name that another entry of its kind has: "Cleave (2)"."""
    incoming = set(map(key_of, taken))
    staying = (rule for key, rule in ours.by_key.items() if key not in incoming)
    holders = {name_key(rule): key_of(rule) for rule in (*book_rules(book), *staying)}
    apart = {}
    for rule in sorted(taken, key=lambda rule: rule.retired):
        key, named = key_of(rule), rule
        for number in count(2):
            if holders.setdefault(name_key(named), key) == key:
                break
            named = replace(rule, name=f"{rule.name[:72]} ({number})")
        apart[key] = named
    return [apart[key_of(rule)] for rule in taken]
