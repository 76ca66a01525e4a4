"""This module searches and filters the talents on the talent map."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from characters.engine.build import Build
from characters.engine.mapping.paths import is_own_list
from characters.engine.mapping.prospects import TalentStatus
from rules.book import Rulebook, Talent
from rules.search import SearchIndex, SearchText

# What a player can ask to see, and the states that each takes in.
SHOWINGS = {
    "now": {"ready"},
    "open": {"ready", "open"},
    "locked": {"locked", "unreachable"},
    "owned": {"owned", "granted"},
}


@dataclass(frozen=True)
class TalentFilter:
    """A filter holds what a player asks of the talent list. An empty field excludes nothing."""

    words: str = ""
    tier: int | None = None
    tag: str = ""
    cost: str = ""
    show: str = ""


def find(build: Build, prospects: Mapping[str, TalentStatus], sieve: TalentFilter) -> list[Talent]:
    """List the best matches first, then the nearest talents, then those of one's own lists."""
    book = build.book
    penalties = (
        dict(_index(book).matches(sieve.words)) if sieve.words else dict.fromkeys(prospects, 0.0)
    )
    own = {tag for tag in book.tags if is_own_list(build, tag)}

    def rank(talent: Talent) -> tuple[object, ...]:
        status = prospects[talent.slug]
        near = status.state == "unreachable", status.xp, bool(status.idle)
        return penalties[talent.slug], near, own.isdisjoint(talent.tags), talent.name

    found = (book.talents[slug] for slug in prospects if slug in penalties)
    return sorted((t for t in found if _passes(sieve, t, prospects[t.slug])), key=rank)


def _passes(wanted: TalentFilter, talent: Talent, status: TalentStatus) -> bool:
    return (
        wanted.tier in (None, talent.tier)
        and wanted.tag in ("", *talent.tags)
        and wanted.cost in ("", talent.cost)
        and (not wanted.show or status.state in SHOWINGS[wanted.show])
    )


@lru_cache(maxsize=16)
def _index(book: Rulebook) -> SearchIndex[str]:
    def describe(slug: str) -> SearchText:
        talent = book.talents[slug]
        labels = (*(book.tags[tag] for tag in talent.tags), "homebrew" * talent.is_homebrew)
        return SearchText(talent.name, talent.aliases, labels, talent.text)

    return SearchIndex(book.talents, describe)


# These names were released, and programs may use them.
Sieve = TalentFilter
