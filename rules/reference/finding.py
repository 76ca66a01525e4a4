"""Search by name, by other spelling and by text, in any game, forgiving a typo."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from unicodedata import combining, normalize

from rules.names import slug_of

LONGEST_QUERY = 80
_MOST_WORDS = 8
# Any shorter word is a slip away from too many others.
_SHORTEST_TYPO = 4
# How badly a typed word matches: the least is the best.
_WHOLE, _BEGUN, _MISTYPED, _WITHIN, _IN_TEXT = 0, 1, 3, 4, 8
# Enough to put the remark "Falls, fire and poison" after the rule Poisoned.
_REMARK = 2
# A guess at a typo that is this much less alike than the best is noise.
_LESS_ALIKE = 0.1
_ASKING = {"how", "what", "whats", "when", "can"}
_FILLING = _ASKING | {"a", "an", "are", "do", "does", "i", "is", "my", "the", "to", "work"}


@dataclass(frozen=True)
class Term:
    """Anything that can be looked up."""

    name: str
    # What it is, in a word or two: "Tier 2 talent".
    kind: str
    # Its address, below the root of its reference.
    path: str
    text: str = ""
    aliases: tuple[str, ...] = ()
    is_homebrew: bool = False
    retired: bool = False
    # It speaks about a rule, as a ruling does, and is not one.
    is_remark: bool = False


class Index:
    """Of terms that match equally well, the shorter name comes first, and then the earlier."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = list(terms)
        # Of several terms at one path, the first is the page's own.
        self.at = {term.path: term for term in reversed(self.terms)}
        self._named: dict[str, set[int]] = defaultdict(set)
        self._told: dict[str, set[int]] = defaultdict(set)
        self._spelled: dict[str, set[int]] = defaultdict(set)
        for place, term in enumerate(self.terms):
            for words in map(_words, (term.name, *term.aliases)):
                # Run together too, for "warhammer" and "war hammer" alike.
                self._spelled["".join(words)].add(place)
                for word in (*words, "".join(words)):
                    self._named[word].add(place)
            for word in _words(f"{term.kind} {term.text}"):
                self._told[word].add(place)

    def search(self, query: str) -> list[Term]:
        """The terms that every typed word fits, the best first."""
        words = _words(query[:LONGEST_QUERY])[:_MOST_WORDS]
        if not words:
            return []
        each = [self._misses(word) for word in _subject(words)]
        misses = {p: sum(m[p] for m in each) for p in each[0] if all(p in m for m in each)}
        misses |= dict.fromkeys(self._spelled.get("".join(words), ()), -1)

        def rank(place: int) -> tuple[bool, int, int, int]:
            term = self.terms[place]
            miss = misses[place] + _REMARK * term.is_remark
            return term.retired and misses[place] > 0, miss, len(term.name), place

        return [self.terms[place] for place in sorted(misses, key=rank)]

    def _misses(self, typed: str) -> dict[int, int]:
        matches = sorted(self._matches(typed), key=lambda match: -match[0])
        return {place: miss for miss, places in matches for place in places}

    def _matches(self, typed: str) -> Iterator[tuple[int, set[int]]]:
        begun = [word for word in self._named if word.startswith(typed)]
        yield from ((_WHOLE if word == typed else _BEGUN, self._named[word]) for word in begun)
        yield from ((_IN_TEXT, at) for word, at in self._told.items() if word.startswith(typed))
        if len(typed) >= _SHORTEST_TYPO - 1:
            yield from ((_WITHIN, at) for word, at in self._named.items() if word.endswith(typed))
        if len(typed) < _SHORTEST_TYPO:
            return
        singulars = {typed.removesuffix("s"), typed.removesuffix("es")} - {typed}
        yield from ((_MISTYPED, self._named[word]) for word in singulars if word in self._named)
        if not begun and typed not in self._told:
            near = _nearest(typed, self._named)
            yield from ((_MISTYPED + n, self._named[word]) for n, word in enumerate(near))


def _nearest(typed: str, words: Iterable[str]) -> list[str]:
    near = get_close_matches(typed, words, n=5, cutoff=0.75)
    alike = {word: SequenceMatcher(a=word, b=typed).ratio() for word in near}
    return [word for word in near if alike[near[0]] - alike[word] < _LESS_ALIKE]


def _subject(words: list[str]) -> list[str]:
    """What a question is about: "parry" in "how do I parry"."""
    about = [word for word in words if word not in _FILLING]
    return about if about and words[0] in _ASKING else words


def _words(text: str) -> list[str]:
    plain = "".join(letter for letter in normalize("NFKD", text) if not combining(letter))
    return [word for word in slug_of(plain).split("-") if word]
