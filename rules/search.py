"""This module is the search behind every search box. It knows nothing of what it searches.

    index = SearchIndex(characters, lambda character: SearchText(character.name))
    index.search("bjørn")

It ignores case, accents and filler words. It finds a word that is inflected, begun, mistyped,
spelled the British way, or joined to or split from its neighbor.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Generic, TypeVar

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

Thing = TypeVar("Thing")
# A penalty for each thing that matches, by its position in the index. The lowest is the best.
_Penalties = dict[int, float]

LONGEST_QUERY = 80
_MOST_WORDS = 12

# A match's penalty adds up how the word differs from what was typed, and where it was found.
_SAME, _INFLECTED, _BEGUN, _MISTYPED, _INSIDE = 0, 1, 2, 3, 5
_WHOLE_NAME, _WHOLE_ALIAS, _IN_NAME, _IN_ALIAS, _IN_LABEL, _IN_TEXT = 0, 0.5, 2, 2.5, 6, 10
_NOT_FOUND = 16

_QUESTION_WORDS = {"can", "do", "does", "how", "what", "whats", "when", "where", "which", "why"}
_FILLER_WORDS = _QUESTION_WORDS | {
    *("a", "about", "am", "an", "and", "are", "at", "be", "for", "get", "happen", "happens", "i"),
    *("if", "in", "is", "it", "many", "me", "mean", "means", "much", "my", "of", "on", "or"),
    *("rule", "rules", "some", "the", "to", "use", "with", "work", "works", "you", "your"),
}
# Unicode does not split these letters into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "þ": "th", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("'’‘ʼ")
)
_WORD = re.compile(r"[^\W_]+|[\u2600-\u27bf\U0001f300-\U0001faff]")
_AMERICAN_SPELLINGS = (
    (r"(?<=...)our", "or"),
    (r"(?<=...)is(?=e|ing|ation)", "iz"),
    (r"(?<=..)fenc", "fens"),
    (r"(?<=..[tb])re(?=s?$)", "er"),
    (r"oeuvre?", "euver"),
    (r"sulph", "sulf"),
)


@dataclass(frozen=True)
class SearchText:
    """These are the words by which one thing is found, from the weightiest to the least."""

    name: str
    aliases: Sequence[str] = ()
    # Labels say what kind of thing it is, or where it belongs: "Condition", a party's name.
    labels: Sequence[str] = ()
    text: str = ""
    # This is added to the penalty of every match, to put the thing after others like it.
    penalty: float = 0


class SearchIndex(Generic[Thing]):
    """An index finds things by their words. It never changes, so threads can share one."""

    def __init__(self, things: Iterable[Thing], describe: Callable[[Thing], SearchText]) -> None:
        self._things = list(things)
        self._texts = [describe(thing) for thing in self._things]
        self._words, self._whole_names = _Vocabulary(), _Vocabulary()
        for position, text in enumerate(self._texts):
            self._add(position, text)

    def search(self, query: str) -> list[Thing]:
        """Return what the query finds, the best first. A query with no words finds nothing."""
        return [thing for thing, _ in self.matches(query)]

    def matches(self, query: str) -> list[tuple[Thing, float]]:
        """Return each thing found with its penalty, for a caller that breaks ties its own way.

        Here a tie goes to the shorter name, and then to the thing that was given first.
        """
        typed = words_of(query[:LONGEST_QUERY])[:_MOST_WORDS]
        # A slip can make another real word, as "duel wielding" does. That is tried last.
        found = self._find(typed, doubt_all=False) or self._find(typed, doubt_all=True)
        ranked = sorted(
            (penalty + self._texts[position].penalty, len(self._texts[position].name), position)
            for position, penalty in found.items()
        )
        return [(self._things[position], penalty) for penalty, _, position in ranked]

    def _add(self, position: int, text: SearchText) -> None:
        names = [(alias, _WHOLE_ALIAS, _IN_ALIAS) for alias in text.aliases]
        for name, whole, part in [(text.name, _WHOLE_NAME, _IN_NAME), *names]:
            words = words_of(name)
            self._whole_names.add(["".join(words)], position, whole)
            self._words.add(words, position, part)
            self._words.add_joined(["".join(words), *map("".join, pairwise(words))], position, part)
        self._words.add(words_of(" ".join(text.labels)), position, _IN_LABEL)
        self._words.add(words_of(text.text), position, _IN_TEXT)

    def _find(self, typed: list[str], *, doubt_all: bool) -> _Penalties:
        if not typed:
            return {}
        words = [word for word in typed if word not in _FILLER_WORDS] or typed
        doubted = {w for w in words if (doubt_all and len(words) > 1) or not self._words.knows(w)}
        each = [self._words.find(word, doubted=word in doubted) for word in words]
        for left, pair in enumerate(pairwise(words)):
            joined = self._words.find("".join(pair), doubted=not doubted.isdisjoint(pair))
            each[left : left + 2] = [_best_of(one, joined) for one in each[left : left + 2]]
        found = set(each[0]).intersection(*each)
        if typed[0] in _QUESTION_WORDS:
            # A question has words that its answer lacks, so one word of a name is enough.
            found |= {at for one in each for at, penalty in one.items() if penalty < _IN_LABEL}
        by_words = {at: sum(one.get(at, _NOT_FOUND) for one in each) / len(each) for at in found}
        by_name = (
            self._whole_names.find("".join(name), doubted=bool(doubted), whole=True)
            for name in (typed, words)
        )
        # Of two things with the same alias, the one that also has it in its name comes first.
        best = _best_of(by_words, *by_name)
        return {at: penalty + by_words.get(at, _NOT_FOUND) / 100 for at, penalty in best.items()}


class _Vocabulary:
    """A vocabulary holds words, each with the things that have it."""

    def __init__(self) -> None:
        self._uses: dict[str, _Penalties] = defaultdict(dict)
        # Stemming is slow, so a query stems only the words that begin with its own letter.
        self._by_initial: dict[str, set[str]] = defaultdict(set)
        self._name_words: set[str] = set()

    def add(self, words: Iterable[str], position: int, penalty: float) -> None:
        words = list(words)
        self.add_joined(words, position, penalty)
        if penalty < _IN_LABEL:
            self._name_words.update(words)

    def add_joined(self, words: Iterable[str], position: int, penalty: float) -> None:
        """Add words that were run together, inside which a query's letters mean nothing."""
        for word in filter(None, words):
            self._uses[word][position] = min(penalty, self._uses[word].get(position, penalty))
            self._by_initial[word[0]].add(word)

    def knows(self, typed: str) -> bool:
        return any(word.startswith(typed) for word in self._by_initial.get(typed[0], ()))

    def find(self, typed: str, *, doubted: bool, whole: bool = False) -> _Penalties:
        """Find the uses of a word. If it is `doubted`, also find what it may be a slip for."""
        alike = self._by_initial.get(typed[0], set())
        words: dict[str, float] = {}
        # Chinese and Japanese put no spaces between words, which can be one character long.
        if not whole and (len(typed) > 2 or unicodedata.east_asian_width(typed[0]) == "W"):
            words |= {word: _INSIDE for word in self._name_words if typed in word}
        inflected = {word: _INFLECTED for word in alike if _stem(word) == _stem(typed)}
        if doubted and not inflected:
            words |= self._corrections(typed, whole=whole)
        if not whole:
            words |= {word: _BEGUN for word in alike if word.startswith(typed)}
        words |= inflected | ({typed: _SAME} if typed in alike else {})
        return _best_of(
            *({at: where + how for at, where in self._uses[w].items()} for w, how in words.items())
        )

    def _corrections(self, typed: str, *, whole: bool) -> dict[str, float]:
        """Find the words that are the fewest slips away: one, or two in a long word."""
        # Any shorter word is one slip from too many others, and another number is no slip.
        if len(typed) < 4 or not typed.isalpha():
            return {}
        alike = self._by_initial.get(typed[0], set())
        spellings = [(word, word) for word in (self._uses if len(typed) > 5 else alike)]
        spellings += [(word, _stem(word)) for word in alike]
        if len(typed) > 5 and not whole:
            spellings += [(word, word[: len(typed)]) for word in alike]
        near = process.extract(
            typed,
            [spelling for _, spelling in spellings],
            scorer=OSA.distance,
            score_cutoff=1 if len(typed) < 9 else 2,
            limit=None,
        )
        return {spellings[at][0]: _MISTYPED for _, slips, at in near if slips == near[0][1]}


def words_of(text: str) -> list[str]:
    """Split text into lower-case words without accents."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    if not letters.isascii():
        letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _WORD.findall(letters.translate(_PLAIN_LETTERS))


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    for british, american in _AMERICAN_SPELLINGS:
        word = re.sub(british, american, word)
    # A stemmer holds the word that it is working on, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def _best_of(*alternatives: _Penalties) -> _Penalties:
    best: _Penalties = {}
    for penalties in alternatives:
        for position, penalty in penalties.items():
            best[position] = min(penalty, best.get(position, penalty))
    return best
