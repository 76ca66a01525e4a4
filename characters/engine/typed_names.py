"""This module finds the rule that someone means by a name, as they typed it on a sheet.

names = NameReader(book)
[names.item(text) for text in split_list("2 daggers, Torch x3")]
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from characters.engine.numerals import plain_numerals
from rules.book import Condition, Disease, Injury, Item, Rule, Rulebook, Talent
from rules.names import nearest
from rules.search import SearchIndex, SearchText, words_of

R = TypeVar("R", bound=Rule, covariant=True)

_LONGEST = 300
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = r"(?P<count>[0-9]{1,9})"
_MEASURE = r"(?:days?|pcs|pieces?|kg|doses?)\.?"
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT} ?(?:[x×*] |[×*]| {_MEASURE}['’]? (?:of )?| (?!(?:m|ft|feet)\b))(?P<name>.+)",
        rf"[x×] ?{_COUNT} (?P<name>.+)",
        rf"(?P<count>{'|'.join(_NUMBER_WORDS)}) (?P<name>.+)",
        rf"(?P<name>.+?) ?[(\[](?:[x×] ?|level )?{_COUNT} ?(?:[x×]|{_MEASURE})?[)\]]",
        rf"(?P<name>.+?)(?:,? [x×*] ?|[×*]|[,:] ?| - | level | ){_COUNT} ?(?:[x×]|{_MEASURE})?",
    )
]
_REMARK = re.compile(r"(?P<name>.+?) ?(?:[(\[](?P<inside>[^(\[]*)[)\]]|(?::| -) (?P<after>.+))")
_QUOTED = re.compile(r'["“„](?P<name>.+)["”“](?: ?[(\[](?P<remark>[^\W\d]{2}[^(\[]*)[)\]])?')
# A comma does not part a list inside quotes or brackets, or before a bare count.
_LIST_ITEM = re.compile(
    r'(?:["“„][^"”“\n]{0,300}["”“]|\([^()\n]{0,300}\)|, ?[x×]?\d+ *(?![^,;\n])|[^,;\n])+'
)
_BULLET = re.compile(r"^(?:[-–•·*]+ ?|[0-9]{1,2}[.)] )")
_TIER = re.compile(r"^(?:t|tier ?)[1-4]\b[ :.)-]*(?=\w)", re.IGNORECASE)
_JOINT = re.compile(r" (?:and|&|\+) | ?/ ?", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an?|the|some) (?=\S)", re.IGNORECASE)
_NOTHING = ("", "none", "nothing", "na")


@dataclass(frozen=True)
class TypedName(Generic[R]):
    """A typed name is what was typed, taken apart, with the rule that it means if any does."""

    # This is without the count and the remark.
    name: str
    rule: R | None = None
    # If no rule is meant for certain, this one comes closest.
    nearest: R | None = None
    # A guess was misspelt or cut short, so the player should be told how it was read.
    is_guess: bool = False
    # This is how many pieces of an item there are, or a condition's level.
    count: int = 1
    # This is what followed in brackets or after a colon: "worn", or a talent's choice.
    remark: str = ""

    @property
    def hint(self) -> str:
        return f" Did you mean {self.nearest.name}?" if self.nearest else ""


class NameIndex(Generic[R]):
    """A name index finds one of some rules by any of its names.

    An `open_ended` kind also has things that no rule names, so a word is never taken for part of a
    longer name: a hammer is no Warhammer.
    """

    def __init__(self, rules: Iterable[R], *, open_ended: bool = False) -> None:
        self._rules, self._open_ended = list(rules), open_ended
        # The first rule keeps a name, so homebrew takes none from the book. Retired ones yield.
        last_first = sorted(self._rules, key=lambda rule: rule.retired)[::-1]
        others = {_key(name): r for r in last_first for name in (r.slug, *r.aliases)}
        self._by_key = others | {_key(rule.name): rule for rule in last_first}

    def exactly(self, text: str) -> R | None:
        """Find a rule by one of its names, in any case or spacing, and singular or plural."""
        key = _key(text)
        forms = (key, key.removesuffix("s"), key.removesuffix("es"), f"{key}s")
        return next((self._by_key[f] for f in forms if key and f in self._by_key), None)

    def find(self, text: str) -> TypedName[R]:
        if rule := self.exactly(text):
            return TypedName(text, rule)
        found = self._search.search(bare := without_article(text))
        if rule := self._misspelt(bare) or self._shortened(bare, found):
            return TypedName(text, rule, is_guess=True)
        if not found and not self._open_ended and (key := nearest(_key(text), self._by_key)):
            found = [self._by_key[key]]
        # The last word says what a thing is: a rusty dagger is a dagger.
        last_word = self.exactly(text.rpartition(" ")[2])
        return TypedName(text, nearest=found[0] if found else last_word)

    def read(self, text: str) -> TypedName[R]:
        """Find a name that may have a remark after it."""
        if self._open_ended and (quoted := _QUOTED.fullmatch(text)):
            return TypedName(quoted["name"], remark=quoted["remark"] or "")
        parts = _REMARK.fullmatch(text)
        # The brackets may be part of the name, as in "Horse (Riding)".
        if not parts or (self.exactly(text) and _key(text) != _key(parts["name"])):
            return self.find(text)
        return replace(self.find(parts["name"]), remark=parts["inside"] or parts["after"] or "")

    def read_counted(self, text: str) -> tuple[TypedName[R], bool]:
        """Find a name that may have a count and a remark, and say whether it had a count."""
        parts = _REMARK.fullmatch(text)
        readings = [(text, "")]
        if parts and parts["inside"]:
            readings.append((parts["name"], parts["inside"]))
        for bare, remark in readings:
            if rule := self.exactly(bare):
                return TypedName(bare, rule, remark=remark), False
            if counted := next(filter(None, (p.fullmatch(bare) for p in _COUNTED)), None):
                named, count = self.read(counted["name"]), counted["count"].lower()
                number = int(count) if count.isdigit() else _NUMBER_WORDS.index(count) + 1
                return replace(named, count=number, remark=remark or named.remark), True
        return self.read(text), False

    @cached_property
    def _search(self) -> SearchIndex[R]:
        return SearchIndex(self._rules, lambda rule: SearchText(rule.name, rule.aliases))

    def _misspelt(self, text: str) -> R | None:
        """A short word is one slip from too many others: a pipe is no Pike."""
        key = _key(text)
        slips = (len(key) >= (6 if self._open_ended else 4)) + (len(key) >= 10)
        near = process.extract(key, list(self._by_key), scorer=OSA.distance, score_cutoff=slips)
        best = {self._by_key[name] for name, distance, _ in near if distance == near[0][1]}
        return best.pop() if len(best) == 1 else None

    def _shortened(self, text: str, found: list[R]) -> R | None:
        words = len(words_of(text))
        whole = [r for r in found if any(len(words_of(n)) == words for n in (r.name, *r.aliases))]
        if self._open_ended:
            whole = [r for r in whole if any(_abridges(text, n) for n in (r.name, *r.aliases))]
            return whole[0] if len(whole) == 1 and words > 1 else None
        meant = whole or found
        return meant[0] if len(meant) == 1 and len(text) > 2 else None


class NameReader:
    """A name reader reads typed names against one Rulebook."""

    def __init__(self, book: Rulebook) -> None:
        ailments: list[Condition | Injury | Disease] = [
            *book.conditions.values(),
            *book.injuries.values(),
            *book.diseases.values(),
        ]
        self.talents = NameIndex(book.talents.values())
        self.items = NameIndex(book.items.values(), open_ended=True)
        self.ailments = NameIndex(ailments, open_ended=True)

    def talent(self, text: str) -> TypedName[Talent]:
        """Read "berserk", or "Weapon spec (hand axe)", whose remark is the talent's choice."""
        typed = self.talents.read(text := _TIER.sub("", _tidied(text)))
        words = [] if typed.rule else text.split()
        # A choice may follow with no brackets.
        for end in reversed(range(1, len(words))):
            name, choice = " ".join(words[:end]), " ".join(words[end:])
            if (rule := self.talents.exactly(name)) and rule.choice and not _JOINT.search(text):
                return TypedName(name, rule, remark=choice)
        return typed

    def talents_in(self, text: str) -> list[TypedName[Talent]]:
        """Read one talent, or several if that is what "Berserk and Durable" must be."""
        if (whole := self.talent(text)).rule:
            return [whole]
        parts = [self.talent(part) for part in _JOINT.split(_tidied(text))]
        return parts if all(part.rule for part in parts) else [whole]

    def item(self, text: str) -> TypedName[Item]:
        """Read "2 daggers" or "Torch x3". A name in quotes is never one of the book's."""
        text = _tidied(text)
        if _QUOTED.fullmatch(text):
            return self.items.read(text)
        typed, is_counted = self.items.read_counted(text)
        if not (item := typed.rule):
            return typed
        # "Torch (x3)" names a lot, and so does a plural without a count.
        names_lot = _key(typed.name) == _key(item.name) and item.name != item.piece
        is_lots = names_lot or (not is_counted and typed.name.lower().endswith("s"))
        return replace(typed, count=typed.count * item.lot) if is_lots else typed

    def ailment(self, text: str) -> TypedName[Condition | Injury | Disease]:
        """Read a condition, injury or disease: "Exhaustion 2", or "broken ribs (treated)"."""
        return self.ailments.read_counted(_tidied(text))[0]


def split_list(text: str) -> list[str]:
    """Split a typed list at its line ends, commas and semicolons, and drop any bullets."""
    lines = "\n".join(text.splitlines())
    parts = (_BULLET.sub("", part.strip()) for part in _LIST_ITEM.findall(lines))
    return [part for part in parts if _key(part) not in _NOTHING]


def without_article(text: str) -> str:
    return _ARTICLE.sub("", text)


def _abridges(text: str, name: str) -> bool:
    """A search forgives more than a reading may: a silver key is no Silver-Bell."""
    return all(
        any(word.startswith(typed) or OSA.distance(word, typed) < 2 for word in words_of(name))
        for typed in words_of(text)
    )


def _tidied(text: str) -> str:
    return plain_numerals(text[:_LONGEST])


def _key(name: str) -> str:
    words = words_of(name)
    return "".join(words[1:] if len(words) > 1 and words[0] in ("a", "an", "the") else words)
