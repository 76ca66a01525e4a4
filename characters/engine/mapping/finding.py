"""Searching and filtering the talents on a map."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from characters.engine.build import Build
from characters.engine.mapping.paths import is_own_list
from characters.engine.mapping.prospects import Prospect
from rules.book import Rulebook, Talent
from rules.names import slug_of

# What a player can ask to see, and the states that each takes in.
SHOWINGS = {
    "now": {"ready"},
    "open": {"ready", "open"},
    "locked": {"locked", "unreachable"},
    "owned": {"owned", "granted"},
}


@dataclass(frozen=True)
class Sieve:
    """Whatever is left empty lets every talent through."""

    words: str = ""
    tier: int | None = None
    tag: str = ""
    cost: str = ""
    show: str = ""


def find(build: Build, prospects: Mapping[str, Prospect], sieve: Sieve) -> list[Talent]:
    """Names that match come first, then the nearest talents, then those of one's own lists."""
    book, wanted = build.book, slug_of(sieve.words)
    words, texts = wanted.split("-"), _searchable(book)
    own = {tag for tag in book.tags if is_own_list(build, tag)}

    def rank(talent: Talent) -> tuple[object, ...]:
        prospect = prospects[talent.slug]
        named = not wanted or wanted in slug_of(talent.name)
        near = prospect.state == "unreachable", prospect.xp, bool(prospect.idle)
        return not named, near, own.isdisjoint(talent.tags), talent.name

    found = (book.talents[slug] for slug in prospects)
    if sieve != Sieve():
        found = (
            talent
            for talent in found
            if _passes(sieve, talent, prospects[talent.slug])
            and all(word in texts[talent.slug] for word in words)
        )
    return sorted(found, key=rank)


def _passes(sieve: Sieve, talent: Talent, prospect: Prospect) -> bool:
    return (
        sieve.tier in (None, talent.tier)
        and sieve.tag in ("", *talent.tags)
        and sieve.cost in ("", talent.cost)
        and (not sieve.show or prospect.state in SHOWINGS[sieve.show])
    )


@lru_cache(maxsize=64)
def _searchable(book: Rulebook) -> dict[str, str]:
    def words(talent: Talent) -> str:
        lists = (book.tags[tag] for tag in talent.tags)
        pack = "homebrew" if talent.is_homebrew else ""
        return slug_of(" ".join([talent.name, *talent.aliases, talent.text, *lists, pack]))

    return {slug: words(talent) for slug, talent in book.talents.items()}
