"""What the optional pages hold: cards to cut out, and the XP history."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from textwrap import wrap

from characters.engine.build import Build
from characters.engine.entries import Fumble, Grant
from characters.engine.sheet import Sheet
from characters.engine.telling import HistoryLine, history_lines, tell
from characters.printing.eda.layout import recovery

CARDS_IN_A_ROW = 3
# A longer text goes on to another card, so that every card keeps its size.
LETTERS_ON_A_CARD = 480


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    cost: str
    text: str
    foot: str = ""
    uses: int = 0


def card_rows(sheet: Sheet, dark_texts: bool) -> list[tuple[Card | None, ...]]:
    cards = [piece for card in _cards(sheet, dark_texts) for piece in _pieces(card)]
    return list(zip_longest(*[iter(cards)] * CARDS_IN_A_ROW))


def _cards(sheet: Sheet, dark_texts: bool) -> Iterator[Card]:
    if sheet.heritage:
        trait = sheet.heritage.trait
        foot, uses = (recovery(trait.uses), trait.uses.count) if trait.uses else ("", 0)
        yield Card(trait.name, "Trait", sheet.heritage.name, trait.text, foot, uses)
    for line in sheet.talents:
        talent = line.talent
        text = f"{talent.text} Yours: {line.choice}" if line.choice else talent.text
        foot = recovery(talent.uses) if talent.uses else " · ".join(line.lists)
        uses = talent.uses.count if talent.uses else 0
        yield Card(talent.name, f"Tier {talent.tier} talent", talent.cost, text, foot, uses)
    for spell in sheet.spells:
        cost = f"1 AP · {spell.ip} IP · {spell.dos} DoS"
        yield Card(spell.name, "Spell", cost, spell.text, f"Roll {sheet.vitals.casting} or under")
    for ritual in sheet.rituals:
        text = f"{ritual.text} Needs: {ritual.materials}." if dark_texts else ""
        cost = f"{ritual.time} · {ritual.ip} IP · {ritual.dos} DoS"
        yield Card(ritual.name, "Ritual", cost, text, "95 to 100 backfires")


def _pieces(card: Card) -> Iterator[Card]:
    first, *rest = wrap(card.text, LETTERS_ON_A_CARD) or [""]
    yield Card(card.name, card.kind, card.cost, first, card.foot, card.uses)
    yield from (Card(card.name, card.kind, "continued", text) for text in rest)


def xp_history(build: Build) -> list[tuple[HistoryLine, str]]:
    """Each entry that moved XP or gave for free what XP buys, and its telling."""
    return [
        (line, tell(build, line.entry))
        for line in history_lines(build)
        if line.xp_change or isinstance(line.entry, Fumble | Grant)
    ]
