"""This module searches and filters the talents on the talent map."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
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

# A field of a TalentFilter, and one of its values.
Facet = tuple[str, object]


@dataclass(frozen=True)
class TalentFilter:
    """A filter holds what a player asks of the talent list. An empty field excludes nothing."""

    words: str = ""
    tier: int | None = None
    tag: str = ""
    cost: str = ""
    show: str = ""
    purpose: str = ""


def find(build: Build, prospects: Mapping[str, TalentStatus], sieve: TalentFilter) -> list[Talent]:
    """List the best matches first, then the nearest talents, then those of one's own lists."""
    book = build.book
    penalties = _matches(book, prospects, sieve.words)
    own = {tag for tag in book.tags if is_own_list(build, tag)}

    def rank(talent: Talent) -> tuple[object, ...]:
        status = prospects[talent.slug]
        near = status.state == "unreachable", status.xp, bool(status.idle)
        return penalties[talent.slug], near, own.isdisjoint(talent.tags), talent.name

    asked = _asked(sieve)
    found = (book.talents[slug] for slug in prospects if slug in penalties)
    return sorted((t for t in found if asked <= _facets(t, prospects[t.slug])), key=rank)


def counts(
    book: Rulebook, statuses: Mapping[str, TalentStatus], wanted: TalentFilter
) -> Counter[Facet]:
    """Count what each value of each field would find, with the filter's other fields kept."""
    asked, found = _asked(wanted), Counter[Facet]()
    for slug in statuses.keys() & _matches(book, statuses, wanted.words):
        facets = _facets(book.talents[slug], statuses[slug])
        if not (missed := asked - facets):
            found.update(facets)
        elif len(missed) == 1:
            field, _ = missed.pop()
            found.update(facet for facet in facets if facet[0] == field)
    return found


def _matches(book: Rulebook, slugs: Iterable[str], words: str) -> dict[str, float]:
    return dict(_index(book).matches(words)) if words else dict.fromkeys(slugs, 0.0)


def _asked(wanted: TalentFilter) -> set[Facet]:
    return {(field, value) for field, value in asdict(wanted).items() if value and field != "words"}


def _facets(talent: Talent, status: TalentStatus) -> set[Facet]:
    return {
        ("tier", talent.tier),
        ("cost", talent.cost),
        *[("tag", tag) for tag in talent.tags],
        *[("purpose", purpose) for purpose in talent.purposes],
        *[("show", name) for name, states in SHOWINGS.items() if status.state in states],
    }


@lru_cache(maxsize=16)
def _index(book: Rulebook) -> SearchIndex[str]:
    def describe(slug: str) -> SearchText:
        talent = book.talents[slug]
        labels = (*(book.tags[tag] for tag in talent.tags), "homebrew" * talent.is_homebrew)
        return SearchText(talent.name, talent.aliases, labels, talent.text)

    return SearchIndex(book.talents, describe)


# These names were released, and programs may use them.
Sieve = TalentFilter
