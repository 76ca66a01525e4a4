"""This module reads the texts of a typed sheet, by field, as numbers and rules.

The page and every kind of PDF give the same fields. Besides those in `_LABELS` and `FIGURES`, there
are "attribute-SLUG", "score-SLUG" and "fumbles-SLUG", and the ticks "trained-SLUG", "talent-SLUG"
and "npc".
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from characters.engine.choices import NAME_LENGTH, STORY_LENGTH, Persona
from characters.engine.entries import MOST_POINTS, MOST_XP
from characters.engine.money import parse_coin
from characters.engine.numerals import UnclearText, parse_whole_number, plain_numerals
from characters.engine.state import Differences, counter
from characters.engine.transcribing.figures import FIGURES
from characters.engine.transcribing.notes import FieldNote, quoted
from characters.engine.typed_names import NameIndex, NameReader, TypedName, split_list
from rules.book import Condition, Heritage, Injury, Item, Lineage, Rule, Rulebook
from rules.names import slug_of

R = TypeVar("R", bound=Rule)

_LABELS = {
    "name": "Name",
    "player": "Player",
    "heritage": "Heritage",
    "lineage": "Lineage",
    "xp": "XP earned",
    "unspent": "Unspent XP",
    "attributes": "Attributes",
    "skills": "Skills",
    "styles": "Combat styles",
    "talents": "Talents",
    "gear": "Gear",
    "coin": "Coin",
    "hp": "HP now",
    "ip": "IP now",
    "temporary_hp": "Temporary HP",
    "ailments": "Conditions and injuries",
    "story": "Course of Life",
    "notes": "Notes",
}
_MOST_IN_A_LIST = 200

# People add a unit or a maximum to a number: "71%", "6 m", "58/65".
_AFTER_NUMBER = re.compile(r"(?<=[0-9]) ?(?:%|m|xp|hp|ip|/ ?[0-9]+)$", re.IGNORECASE)
_COIN = re.compile(r"[0-9]{1,4} ?(?:[gsc]p|gold|silver|copper)(?: (?:coin|piece)s?)?", re.I | re.A)


@dataclass(frozen=True, kw_only=True)
class Transcript:
    """A transcript is a finished character as its player has it. What is left empty is missing."""

    persona: Persona
    is_npc: bool
    lineage: Lineage | None
    heritage: Heritage | None
    attributes: Mapping[str, int]
    trained: tuple[str, ...]
    scores: Mapping[str, int]
    # These are the points of each score that are known to have come from fumbles.
    fumbles: Mapping[str, int]
    # Each talent's slug has what was named with it.
    talents: Mapping[str, str]
    gear: tuple[TypedName[Item], ...]
    copper: int
    ailments: Differences
    # These are the XP, the pools and the derived figures, by field.
    numbers: Mapping[str, int]


def label_of(book: Rulebook, field: str) -> str:
    kind, _, slug = field.partition("-")
    if kind == "attribute":
        return slug.upper()
    if slug in book.trainable:
        return book.trainable[slug].name + " fumbles" * (kind == "fumbles")
    return FIGURES[field].label if field in FIGURES else _LABELS.get(field, field)


def typed_number(text: str) -> int | None:
    """Read a number from a sheet, where a dash stands for none."""
    bare = _AFTER_NUMBER.sub("", plain_numerals(text))
    return parse_whole_number(bare) if bare.strip("-") else None


class TranscriptReader:
    """A transcript reader reads one typed sheet, and gathers its `notes` as it goes."""

    def __init__(self, book: Rulebook, typed: Mapping[str, str]) -> None:
        self.book, self.names = book, NameReader(book)
        self.typed = {field: text.strip() for field, text in typed.items() if text.strip()}
        self.notes: list[FieldNote] = []

    def read(self) -> Transcript:
        book = self.book
        heritage = self._rule("heritage", book.heritages.values())
        self._text("notes", STORY_LENGTH)
        gear = self._list("gear")
        return Transcript(
            persona=Persona(
                name=" ".join(self._text("name", NAME_LENGTH).split()),
                player=" ".join(self._text("player", NAME_LENGTH).split()),
                story=self._text("story", STORY_LENGTH),
            ),
            is_npc="npc" in self.typed,
            lineage=self._rule("lineage", book.lineages.values()),
            heritage=heritage,
            attributes=self._numbers("attribute-", book.attributes),
            trained=tuple(slug for slug in book.trainable if f"trained-{slug}" in self.typed),
            scores=self._numbers("score-", book.trainable),
            fumbles=self._numbers("fumbles-", book.trainable),
            talents=dict(self._talents(heritage)),
            gear=tuple(self.names.item(line) for line in gear if not _COIN.fullmatch(line)),
            copper=self._copper() + sum(map(self._coin_in_gear, filter(_COIN.fullmatch, gear))),
            ailments=self._ailments(),
            numbers={
                **self._numbers("", ("xp", "unspent"), most=MOST_XP),
                **self._numbers("", ("hp", "ip", *FIGURES), least=-MOST_POINTS),
                **self._numbers("", ("temporary_hp",)),
            },
        )

    def _unreadable(self, field: str, cause: str) -> None:
        self.notes.append(FieldNote(field, cause, "unreadable"))

    def _text(self, field: str, most: int) -> str:
        if len(text := self.typed.get(field, "")) > most:
            self._unreadable(field, f"This has {len(text):,} letters. The most is {most:,}.")
        return text[:most]

    def _list(self, field: str) -> list[str]:
        if len(parts := split_list(self._text(field, STORY_LENGTH))) > _MOST_IN_A_LIST:
            self._unreadable(field, f"This lists {len(parts)}. The most is {_MOST_IN_A_LIST}.")
        return parts[:_MOST_IN_A_LIST]

    def _numbers(
        self, prefix: str, slugs: Iterable[str], least: int = 0, most: int = MOST_POINTS
    ) -> dict[str, int]:
        found = {}
        for slug in slugs:
            text = self.typed.get(field := prefix + slug, "")
            if field == "xp" and "/" in text:
                self._unreadable(field, f"{quoted(text)} is unclear. Type the total earned alone.")
                continue
            try:
                number = typed_number(text)
            except UnclearText as question:
                self._unreadable(field, f"{quoted(text)} is unclear. {question}")
                continue
            if number is not None and least <= number <= most:
                found[slug] = number
            elif number is not None:
                self._unreadable(field, f"{number} is not between {least} and {most}.")
        return found

    def _copper(self) -> int:
        text = self.typed.get("coin", "")
        try:
            copper = parse_coin(text) if plain_numerals(text).strip("-") else 0
        except UnclearText as question:
            self._unreadable("coin", f"{quoted(text)} is unclear. {question}")
            return 0
        if copper < 0:
            message = f"A purse cannot hold {quoted(text)}. The nearest is 0."
            self.notes.append(FieldNote("coin", message, "coin", is_left_out=True))
        return max(copper, 0)

    def _coin_in_gear(self, line: str) -> int:
        self.notes.append(FieldNote("gear", f"{quoted(line)} is added to the purse."))
        return parse_coin(line)

    def _rule(self, field: str, rules: Iterable[R]) -> R | None:
        if not (text := self.typed.get(field, "")[:NAME_LENGTH]):
            return None
        rules = list(rules)
        if chosen := next((rule for rule in rules if rule.slug == text), None):
            return chosen
        return self._known(field, field, NameIndex(rules).find(text))

    def _known(self, field: str, kind: str, typed: TypedName[R]) -> R | None:
        if not typed.rule:
            message = f"There is no {kind} {quoted(typed.name)}.{typed.hint}"
            self.notes.append(FieldNote(field, message, "unknown", is_left_out=True))
        elif typed.is_guess:
            self.notes.append(guess_note(field, typed))
        return typed.rule

    def _talents(self, heritage: Heritage | None) -> Iterator[tuple[str, str]]:
        yield from ((slug, "") for slug in self.book.talents if f"talent-{slug}" in self.typed)
        # A sheet lists the heritage's trait among the talents.
        trait = slug_of(heritage.trait.name) if heritage else None
        magic = NameIndex[Rule]([*self.book.spells.values(), *self.book.rituals.values()])
        for typed in chain(*map(self.names.talents_in, self._list("talents"))):
            is_talent = typed.rule and not typed.is_guess
            if not is_talent and slug_of(typed.name) == trait:
                continue
            if not is_talent and magic.exactly(typed.name):
                message = "Spells and rituals are not learned one by one, so they need no entry."
                self.notes.append(FieldNote("talents", message))
                continue
            if talent := self._known("talents", "talent", typed):
                choice = typed.remark[:NAME_LENGTH] if talent.choice else ""
                is_weapon = choice and talent.choice and talent.choice.kind == "weapon"
                weapon = self.names.item(choice).rule if is_weapon else None
                yield talent.slug, weapon.slug if weapon else choice

    def _ailments(self) -> Differences:
        counters: Differences = {}
        for text in self._list("ailments"):
            typed = self.names.ailment(text)
            if not (rule := typed.rule):
                message = f"{quoted(text)} is no condition or injury, so it goes in the journal."
                self.notes.append(FieldNote("ailments", message + typed.hint, is_left_out=True))
                continue
            if typed.is_guess:
                self.notes.append(guess_note("ailments", typed))
            if isinstance(rule, Condition):
                counters[counter("condition", rule.slug)] = min(typed.count, len(rule.levels) or 1)
            elif isinstance(rule, Injury):
                injury, treated = counter("injury", rule.slug), counter("treated", rule.slug)
                times = min(typed.count, _MOST_IN_A_LIST)
                counters[injury] = counters.get(injury, 0) + times
                if slug_of(typed.remark) == "treated":
                    counters[treated] = counters.get(treated, 0) + times
            else:
                counters[counter("disease", rule.slug)] = 1
        return counters


def guess_note(field: str, typed: TypedName[Rule]) -> FieldNote:
    assert typed.rule
    return FieldNote(field, f"{quoted(typed.name)} is read as {typed.rule.name}.")
