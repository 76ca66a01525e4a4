"""This module holds the index of a rules reference, in any game."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.search import LONGEST_QUERY, SearchIndex, SearchText

__all__ = ["LONGEST_QUERY", "Index", "Term"]

# This is enough to put the ruling "Falls, fire and poison" after the rule Poisoned.
_REMARK_PENALTY = 2.5
# A retired rule comes after those on offer, unless its whole name was typed.
_RETIRED_PENALTY = 1.5


@dataclass(frozen=True)
class Term:
    """A term is anything that can be looked up in a reference."""

    name: str
    # What it is, in a word or two: "Tier 2 talent".
    kind: str
    # Its address, below the root of its reference.
    path: str
    text: str = ""
    aliases: tuple[str, ...] = ()
    is_homebrew: bool = False
    retired: bool = False
    # It is no rule itself, but a ruling or a memento, so it comes after the rules.
    is_remark: bool = False


class Index(SearchIndex[Term]):
    """An index finds a reference's terms by their words or by their address."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = list(terms)
        # Of several terms at one path, the first is the page's own.
        self.at = {term.path: term for term in reversed(self.terms)}
        super().__init__(self.terms, _search_text)


def _search_text(term: Term) -> SearchText:
    labels = (term.kind, "homebrew" if term.is_homebrew else "")
    penalty = _REMARK_PENALTY * term.is_remark + _RETIRED_PENALTY * term.retired
    return SearchText(term.name, term.aliases, labels, term.text, penalty)
