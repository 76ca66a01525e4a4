"""This module stores a party's pack, and caches the Rulebooks that are made of packs."""

import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from pydantic import TypeAdapter

from rules import models
from rules.book import BOOK, Rulebook
from rules.homebrew import CARRIED, Homebrew, Pack, homebrew_in, with_pack
from rules.loading import KINDS, decoded, encoded, read_table, rulebook_at, store_rules
from rules.values import Strict

HOMEBREW = TypeAdapter(Homebrew)
NOTHING_CARRIED = "{}"

# Each of the caches holds about this many bytes.
CACHE_SIZE = 48_000_000
# A Rulebook's own mappings take about this many, whatever its homebrew.
RULEBOOK_SIZE = 120_000

# Each kind is read before those that it refers to, so a reader beside a writer that adds rules
# still finds all that it refers to.
_READING_ORDER = (
    "creatures", "spells", "rituals", "talents", "heritages", "items", "skills", "lineages",
)  # fmt: skip
_KINDS = [next(kind for kind in KINDS if kind.plural == plural) for plural in _READING_ORDER]


@dataclass(frozen=True)
class PackRevision:
    """A pack revision names the book and one pack as they stand. It is their cache key."""

    book_revision: str
    slug: str = ""
    revision: str = ""

    @property
    def book(self) -> Rulebook:
        return rulebook_at(self.book_revision)

    @property
    def pack(self) -> Pack:
        return _pack_at(self.slug, self.revision) if self.slug else Pack()

    def rulebook(self, carried: str = NOTHING_CARRIED) -> Rulebook:
        """Return the Rulebook. A character's carried rules, as JSON, override the pack's."""
        if not self.slug and carried == NOTHING_CARRIED:
            return self.book
        return _rulebook(self, carried)

    def gm_rulebook(self) -> Rulebook:
        """Return the Rulebook with the party's own creatures in it, which no player may see."""
        return self.rulebook() if self.pack.public is self.pack else _gm_rulebook(self)


def as_json(rules: Strict) -> dict[str, Any]:
    """Dump homebrew or any part of it as JSON values, without defaults or the name of its pack."""
    keys: dict[str, Any] = _plain(rules)
    return keys


def stored_homebrew(homebrew: Homebrew) -> dict[str, Any]:
    """Return the JSON in which a character's row holds the rules that it carries."""
    return {plural: list(map(encoded, rules)) for plural, rules in as_json(homebrew).items()}


def carried_homebrew(stored: Mapping[str, Any]) -> Homebrew:
    kinds = {key: list(map(decoded, rules)) for key, rules in stored.items()}
    return HOMEBREW.validate_python(kinds).in_pack(CARRIED)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if not is_dataclass(value):
        return dict(value) if isinstance(value, Mapping) else value
    return {
        key.name: _plain(item)
        for key in fields(value)
        # An effect's "do" has a default too, but without it the effect could not be read.
        if ((item := getattr(value, key.name)) != key.default or key.name == "do")
        and key.name != "pack"
    }


def pack_revisions(slugs: Iterable[str | None]) -> dict[str | None, PackRevision]:
    """Load these packs' revisions in one query. A slug that names no pack has the book alone."""
    wanted = set(slugs)
    packs = models.Pack.objects.filter(slug__in=[BOOK, *filter(None, wanted)])
    revisions = dict(packs.values_list("slug", "revision"))
    book = revisions.pop(BOOK)
    return {
        slug: PackRevision(book, slug, revisions[slug])
        if slug and slug in revisions
        else PackRevision(book)
        for slug in wanted
    }


def pack_revision_of(slug: str | None) -> PackRevision:
    return pack_revisions([slug])[slug]


def has_outdated_homebrew() -> bool:
    """The book's own row has the version of the homebrew that characters carry."""
    return models.Pack.objects.filter(version__lt=models.VERSION).exists()


def store_pack(slug: str, pack: Pack) -> None:
    """Call it in a transaction. A rule that the pack no longer has is retired."""
    defaults = {"revision": secrets.token_hex(16), "hidden": sorted(pack.hidden)}
    models.Pack.objects.update_or_create(slug=slug, defaults=defaults)
    homebrew = pack.homebrew.in_pack(slug)
    for kind in _KINDS:
        store_rules(kind, slug, getattr(homebrew, kind.plural))


def delete_rules(slug: str, keys: Iterable[str]) -> None:
    """Delete the rows that rules have left behind by taking another slug."""
    tables = {kind.plural: kind.table for kind in _KINDS}
    for kind, _, rule in (key.partition(":") for key in keys):
        tables[f"{kind}s"].objects.filter(pack=slug, slug=rule).delete()


def delete_pack(slug: str) -> None:
    models.Pack.objects.filter(slug=slug).delete()


def size_of(value: Pack | Rulebook) -> int:
    """Estimate the bytes that a value keeps in memory. One too large for a cache fills it alone."""
    if isinstance(value, Pack):
        size = len(repr(value))
    else:
        size = RULEBOOK_SIZE + len(repr(list(homebrew_in(value))))
    return min(size, CACHE_SIZE)


@cached(LRUCache(CACHE_SIZE, size_of), lock=Lock())
def _pack_at(slug: str, revision: str) -> Pack:
    hidden = models.Pack.objects.filter(slug=slug).values_list("hidden", flat=True).first()
    rules = [rule for kind in _KINDS for rule in read_table(kind, slug)]
    return Pack(homebrew=Homebrew.of(rules), hidden=frozenset(hidden or ()))


@cached(LRUCache(CACHE_SIZE, size_of), lock=Lock())
def _rulebook(pack_revision: PackRevision, carried: str) -> Rulebook:
    own = carried_homebrew(json.loads(carried))
    return with_pack(pack_revision.book, pack_revision.pack.with_rules(*own.rules))


@cached(LRUCache(CACHE_SIZE, size_of), lock=Lock())
def _gm_rulebook(pack_revision: PackRevision) -> Rulebook:
    return with_pack(pack_revision.book, pack_revision.pack, secrets=True)


Edition = PackRevision


# These names were released, and programs may use them.
edition_of = pack_revision_of
editions = pack_revisions
