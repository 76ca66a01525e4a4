"""A GM's edits to a pack are made here, in memory. A preview and a save run the same edit."""

from collections.abc import Callable, Mapping, Set
from dataclasses import replace

from characters.engine.fingerprints import fingerprint
from characters.operations.acting import AlreadyDone, Refusal
from rules.book import Creature, Rule
from rules.checking import mistakes
from rules.homebrew import (
    HOMEBREW_KINDS,
    MOST_OF_A_KIND,
    Pack,
    as_replacement,
    book_rules,
    copy_of,
    find_rule,
    is_same,
    key_of,
    kind_of,
    name_key,
    with_pack,
)
from rules.merging import Resolution, conflicts, copies_of_hidden, merged, with_replacements
from rules.packs import PackRevision
from rules.renaming import Renames


class EditConflict(Refusal):
    """This refusal says that an entry was changed after the form for it was opened."""

    def __init__(self, rule: Rule) -> None:
        super().__init__(
            f"{rule.name} was changed after you opened it. What you wrote is still here: "
            "save again to put it in place of that change."
        )


def fingerprint_of_rule(rule: Rule) -> str:
    """Return what a form remembers of the rule that it was opened on."""
    return fingerprint(replace(rule, retired=False))


class PackEditor:
    """A pack editor holds a party's pack as it is being changed. It writes nothing."""

    def __init__(self, party_id: str, pack_revision: PackRevision) -> None:
        self.party_id, self.book, self.pack = party_id, pack_revision.book, pack_revision.pack
        self.renames: Renames = {}

    def add(self, rule: Rule, replacing: str = "", seen: str | None = None) -> None:
        """Add an entry, or replace the book entry whose key is `replacing`.

        `seen` is the fingerprint of any earlier replacement that the GM agreed to overwrite.
        """
        if replacing:
            rule = as_replacement(rule, self._original(replacing, rule))
        if earlier := self.pack.by_key.get(key_of(rule)):
            if not replacing or (is_same(earlier, rule) and replacing not in self.pack.hidden):
                raise AlreadyDone
            if seen is not None and seen != fingerprint_of_rule(earlier):
                raise EditConflict(earlier)
        self._write(rule)
        self.hide(set(), {replacing})

    def change(self, rule: Rule, seen: str | None = None, replacing: str = "") -> None:
        """Change an entry. With `replacing`, it and that book entry become one."""
        stored = self._own(key_of(rule))
        rule = replace(rule, retired=stored.retired)
        if seen is not None and seen != fingerprint_of_rule(stored) and not is_same(stored, rule):
            raise EditConflict(stored)
        original = find_rule(self.book, key_of(rule))
        if replacing and not original:
            original = self._original(replacing, rule)
            if replacing in self.pack.by_key:
                raise Refusal(f"Another entry already replaces the book's {original.name}.")
            self.pack = self.pack.with_rules(replace(rule, name=stored.name, retired=False))
            self._merge({key_of(rule): original.slug})
            rule = replace(self._own(replacing), name=rule.name)
        self._write(as_replacement(rule, original) if original else rule)

    def save_creature(self, creature: Creature) -> None:
        """Add a creature, in place of the party's or the book's of the same name."""
        known = (*self.pack.homebrew.creatures, *self.book.creatures.values())
        namesake = next((each for each in known if name_key(each) == name_key(creature)), None)
        if namesake:
            creature = replace(creature, slug=namesake.slug, family=namesake.family)
        if mistake := next(mistakes(creature, with_pack(self.book, self.pack)), None):
            raise Refusal(f"{creature.name} cannot go in the bestiary: {mistake}.")
        self._write(copy_of(creature, self.book))
        self.hide(set(), {key_of(creature)})

    def retire(self, key: str, *, retired: bool) -> None:
        self._write(replace(self._own(key), retired=retired))

    def hide(self, hide: Set[str], show: Set[str]) -> None:
        self.pack = self.pack.hiding(hide, show)

    def import_pack(self, pack: Pack, chosen: Mapping[str, Resolution]) -> None:
        self._set(merged(self.book, self.pack, pack, chosen))

    def import_all(self, pack: Pack) -> None:
        """Import a pack, and take its version of every entry in conflict."""
        self.import_pack(pack, {c.key: "theirs" for c in conflicts(self.book, self.pack, pack)})

    def upgrade(self) -> None:
        """Make a replacement of each copy that version 1 kept beside a hidden book entry."""
        self._merge(copies_of_hidden(self.book, self.pack))

    def _own(self, key: str) -> Rule:
        if key not in self.pack.by_key:
            raise Refusal("That is not one of this party's own entries.")
        return self.pack.by_key[key]

    def _original(self, key: str, rule: Rule) -> Rule:
        original = find_rule(self.book, key)
        if not original or kind_of(original) != kind_of(rule):
            raise Refusal(f"The book has no such {kind_of(rule)} to replace.")
        return original

    def _merge(self, renames: Renames) -> None:
        self.renames = {**self.renames, **renames}
        self._set(with_replacements(self.book, self.pack, renames))

    def _write(self, rule: Rule) -> None:
        stored = self.pack.by_key.get(key_of(rule))
        # A name that two entries already share stops neither from being edited or retired.
        if not stored or name_key(stored) != name_key(rule) or stored.retired > rule.retired:
            self._check_name(rule, is_new=not stored or name_key(stored) != name_key(rule))
        self._set(self.pack.with_rules(rule))

    def _check_name(self, rule: Rule, *, is_new: bool) -> None:
        """A hidden or retired entry has owners, so a new name must not be its name either."""
        for other in (*book_rules(self.book), *self.pack.homebrew.rules):
            if name_key(other) != name_key(rule) or key_of(other) == key_of(rule):
                continue
            if is_new or not (other.retired or key_of(other) in self.pack.hidden):
                way = "change that one" if other.is_homebrew else "have it replace the book's"
                raise Refusal(
                    f"{other.name} is the name of another {kind_of(rule)}. "
                    f"Rename this one, or {way}."
                )

    def _set(self, pack: Pack) -> None:
        for kind in HOMEBREW_KINDS:
            if len(getattr(pack.homebrew, f"{kind}s")) > MOST_OF_A_KIND:
                raise Refusal(f"A party can have at most {MOST_OF_A_KIND} {kind}s of its own.")
        self.pack = replace(pack, homebrew=pack.homebrew.in_pack(self.party_id))


Edit = Callable[[PackEditor], None]
