"""This module tells a creature's effects, in which a character's "you" is "it"."""

import re

from rules.book import Effects, Rulebook
from rules.reference.links import Phrase
from rules.reference.wording import tell_all

# These are all the regular verbs that our own wording puts after "you".
_VERBS = "attack become die fail fall fell gain give lay lose move regain resist rise take use"
_WORDS = {
    "you": "it",
    "your": "its",
    "yourself": "itself",
    "you are": "it is",
    "you have": "it has",
    "you tick": "the GM ticks",
    **{f"you {verb}": f"it {verb}s" for verb in _VERBS.split()},
}
_WORDS |= {ours.capitalize(): its[0].upper() + its[1:] for ours, its in _WORDS.items()}


def tell_of_creature(book: Rulebook, own: Effects, lasting: Effects = ()) -> list[Phrase]:
    """The names and notes that its author typed stay as they are."""
    named = [part for effect in (*own, *lasting) for part in (effect, *getattr(effect, "then", ()))]
    typed = (getattr(part, field, "").rstrip(".") for part in named for field in ("name", "text"))
    words = _WORDS | {text: text for text in typed if "you" in text.lower()}
    longest_first = map(re.escape, sorted(words, key=len, reverse=True))
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)")
    return [
        tuple(pattern.sub(lambda m: words[m[0]], p) if isinstance(p, str) else p for p in phrase)
        for phrase in tell_all(book, own, lasting)
    ]
