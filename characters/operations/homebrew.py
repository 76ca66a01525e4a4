"""A GM's changes to the party's pack, which every character comes through whole."""

from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import replace

from django.utils.text import slugify

from characters.engine.fingerprints import fingerprint
from characters.models import Party
from characters.models.keys import new_revision
from characters.operations.acting import AlreadyDone, Intent, Refusal
from characters.operations.carrying import carry
from characters.operations.parties.judging import check_entries
from characters.operations.parties.locking import running
from characters.queries.homebrew import passages
from rules.book import Rule
from rules.homebrew import BREWED, MOST_OF_A_KIND, Pack, find_rule, key_of, kind_of, rules_of
from rules.packs import Edition, edition_of, store_pack


class Overtaken(Refusal):
    def __init__(self, rule: Rule) -> None:
        super().__init__(
            f"{rule.name} was changed after you opened it. What you wrote is still here: "
            "save again to put it in place of that change."
        )


class Brewing:
    """A locked party's pack. What `pack` is when the block ends is stored."""

    def __init__(self, edition: Edition) -> None:
        self.pack, self.rulebook = edition.pack, edition.rulebook()

    def own(self, key: str) -> Rule:
        rule = find_rule(self.rulebook, key)
        if not rule or not rule.is_homebrew:
            raise Refusal("That is not one of this party's own entries.")
        return rule

    def write(self, rule: Rule, replacing: str = "") -> None:
        kind, name = kind_of(rule), rule.name.casefold()
        for other in rules_of(self.rulebook, kind).values():
            is_apart = key_of(other) not in (key_of(rule), replacing)
            if is_apart and other.name.casefold() == name and not (other.retired or rule.retired):
                raise Refusal(f"{other.name} is the name of another {kind}. Rename this one.")
        self.pack = self.pack.with_rules(rule)


@contextmanager
def brewing(party: Party, intent: Intent) -> Iterator[Brewing]:
    with running(party, intent) as party:
        check_entries(party)
        edition = edition_of(party.pk)
        yield (work := Brewing(edition))
        for kind in BREWED:
            if len(getattr(work.pack.homebrew, f"{kind}s")) > MOST_OF_A_KIND:
                raise Refusal(f"A party can have at most {MOST_OF_A_KIND} {kind}s of its own.")
        for character, moved in passages(party, edition.book, work.pack).items():
            carry(character, moved.carried)
        store_pack(party.pk, work.pack)
        party.characters.update(revision=new_revision())


def new_slug(name: str, intent: Intent) -> str:
    """Its random end keeps it apart from other packs' rules, and from any that the book gains."""
    return f"{slugify(name.replace('_', ' '))[:60].strip('-') or 'entry'}-{intent.new_id[:5]}"


def fingerprint_of_rule(rule: Rule) -> str:
    """What a form remembers of the rule that it was opened on."""
    return fingerprint(replace(rule, retired=False))


def add_rule(party: Party, intent: Intent, rule: Rule, replacing: str = "") -> None:
    """`replacing` is the key of a book entry that the party is to do without."""
    with brewing(party, intent) as work:
        if find_rule(work.rulebook, key_of(rule)):
            raise AlreadyDone
        work.write(rule, replacing)
        work.pack = work.pack.hiding({replacing} - {""})


def change_rule(party: Party, intent: Intent, rule: Rule, seen: str) -> None:
    with brewing(party, intent) as work:
        stored = work.own(key_of(rule))
        rule = replace(rule, pack=stored.pack, retired=stored.retired)
        if fingerprint_of_rule(stored) != seen and stored != rule:
            raise Overtaken(stored)
        work.write(rule)


def set_retired(party: Party, intent: Intent, key: str, *, retired: bool) -> None:
    with brewing(party, intent) as work:
        work.write(replace(work.own(key), retired=retired))


def change_hidden(party: Party, intent: Intent, hide: Set[str], show: Set[str]) -> None:
    with brewing(party, intent) as work:
        work.pack = work.pack.hiding(hide, show)


def take_in(party: Party, intent: Intent, pack: Pack, *, replacing: bool) -> None:
    with brewing(party, intent) as work:
        work.pack = work.pack.joined(pack, replacing=replacing)
