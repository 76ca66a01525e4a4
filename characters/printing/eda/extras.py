"""This module fills the optional pages: the cards to cut out, and the XP history."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from textwrap import wrap

from characters.engine.build import Build
from characters.engine.entries import Fumble, Grant
from characters.engine.sheet import Sheet
from characters.engine.telling import HistoryLine, history_lines, tell
from rules.book import Rule, Uses

CARDS_IN_A_ROW = 3
LETTERS_IN_LARGE_TYPE = 115
LETTERS_IN_MIDDLE_TYPE = 170
# A longer text goes on to another card, so that every card keeps its size.
LETTERS_ON_A_CARD = 360


@dataclass(frozen=True)
class Card:
    """A Card holds one trait, talent, spell or ritual, or a piece of a long one."""

    name: str
    kind: str
    cost: str
    text: str
    foot: str = ""
    uses: int = 0
    emblem: str = ""

    @property
    def length(self) -> str:
        if len(self.text) <= LETTERS_IN_LARGE_TYPE:
            return "short"
        return "medium" if len(self.text) <= LETTERS_IN_MIDDLE_TYPE else "long"


def card_rows(sheet: Sheet, dark_texts: bool) -> list[tuple[Card | None, ...]]:
    """Lay the cards out in rows. Each has the character's emblem, to find its way back."""
    emblem = sheet.heritage.slug if sheet.heritage else ""
    cards = [*_talent_cards(sheet), *_magic_cards(sheet, dark_texts)]
    pieces = [replace(piece, emblem=emblem) for card in cards for piece in _pieces(card)]
    return list(zip_longest(*[iter(pieces)] * CARDS_IN_A_ROW))


def _talent_cards(sheet: Sheet) -> Iterator[Card]:
    if heritage := sheet.heritage:
        trait = heritage.trait
        card = Card(trait.name, _kind("trait", heritage), heritage.name, trait.text)
        yield _limited(card, trait.uses)
    for line in sheet.talents:
        talent = line.talent
        text = f"{talent.text} Yours: {line.choice}" if line.choice else talent.text
        kind = _kind(f"tier {talent.tier} talent", talent)
        yield _limited(
            Card(talent.name, kind, talent.cost, text, " · ".join(line.lists)), talent.uses
        )


def _magic_cards(sheet: Sheet, dark_texts: bool) -> Iterator[Card]:
    roll = f"Roll {sheet.vitals.casting} or under"
    for spell in sheet.spells:
        cost = f"1 AP · {spell.ip} IP · {spell.dos} DoS"
        yield Card(spell.name, _kind("spell", spell), cost, spell.text, roll)
    for ritual in sheet.rituals:
        text = f"{ritual.text} Needs: {ritual.materials}." if dark_texts else ritual.text
        cost = f"{ritual.time} · {ritual.ip} IP · {ritual.dos} DoS"
        yield Card(ritual.name, _kind("ritual", ritual), cost, text, "95 to 100 backfires")


def _kind(kind: str, rule: Rule) -> str:
    return f"homebrew {kind}" if rule.is_homebrew else kind


def _limited(card: Card, uses: Uses | None) -> Card:
    return replace(card, foot=uses.label, uses=uses.count) if uses else card


def _pieces(card: Card) -> Iterator[Card]:
    first, *rest = wrap(card.text, LETTERS_ON_A_CARD) or [""]
    yield replace(card, text=first)
    yield from (Card(card.name, card.kind, "continued", text) for text in rest)


def xp_history(build: Build) -> list[tuple[HistoryLine, str]]:
    """List each entry that moved XP or gave what XP buys, with its description."""
    return [
        (line, tell(build, line.entry))
        for line in history_lines(build)
        if line.xp_change or isinstance(line.entry, Fumble | Grant)
    ]
