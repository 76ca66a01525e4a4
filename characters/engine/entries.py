"""These are the kinds of entry in a character's history.

`paid` is an entry's whole price. Left out, it is what the rules say, and a quote fills it in.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import Discriminator, TypeAdapter

from characters.engine.choices import NAME_LENGTH, NOTE_LENGTH, Choices, Name, Slug
from characters.engine.money import MOST_COPPER
from rules.book import ItemKind
from rules.switches import Switches
from rules.values import Amount, Strict

MOST_XP = 100_000
MOST_POINTS = 1000
MOST_QUANTITY = 100_000
MOST_ENTRIES = 20_000

Xp = Annotated[int, Interval(ge=0, le=MOST_XP)]
Copper = Annotated[int, Interval(ge=0, le=MOST_COPPER)]
CopperChange = Annotated[int, Interval(ge=-MOST_COPPER, le=MOST_COPPER)]
Points = Annotated[int, Interval(ge=1, le=MOST_POINTS)]
Quantity = Annotated[int, Interval(ge=1, le=MOST_QUANTITY)]
Figure = Annotated[int, Interval(ge=0, le=1000)]


@dataclass(frozen=True, kw_only=True)
class BaseEntry(Strict):
    """Every entry can have a note, and say who made it and when."""

    note: Annotated[str, MaxLen(NOTE_LENGTH)] = ""
    by: Name = ""
    at: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Start(BaseEntry):
    """This entry states the opening purse and XP. A history without one has what the rules give."""

    do: Literal["start"] = "start"
    copper: Copper
    xp: Xp = 0
    # So many entries, counting this one, were worked out from a finished sheet and never played.
    from_paper: Annotated[int, Interval(ge=0, le=MOST_ENTRIES)] = 0
    # An NPC is made outside the rules. A start cannot be undone, so it stays one.
    npc: bool = False


@dataclass(frozen=True, kw_only=True)
class Award(BaseEntry):
    """This entry gives XP, or takes it away."""

    do: Literal["award"] = "award"
    xp: Annotated[int, Interval(ge=-MOST_XP, le=MOST_XP)]


@dataclass(frozen=True, kw_only=True)
class Learn(BaseEntry):
    """This entry buys a talent with XP."""

    do: Literal["learn"] = "learn"
    talent: Slug
    choice: Name = ""
    paid: Xp | None = None


@dataclass(frozen=True, kw_only=True)
class Choose(BaseEntry):
    """This entry names, or names again, what an owned talent is for."""

    do: Literal["choose"] = "choose"
    talent: Slug
    choice: Name


@dataclass(frozen=True, kw_only=True)
class Unlock(BaseEntry):
    """This entry buys training in a skill or style."""

    do: Literal["unlock"] = "unlock"
    skill: Slug
    paid: Xp | None = None


@dataclass(frozen=True, kw_only=True)
class Train(BaseEntry):
    """This entry buys points in a trained skill or style."""

    do: Literal["train"] = "train"
    skill: Slug
    points: Points = 1
    paid: Xp | None = None


@dataclass(frozen=True, kw_only=True)
class Raise(BaseEntry):
    """This entry buys points in an attribute."""

    do: Literal["raise"] = "raise"
    attribute: Slug
    points: Points = 1
    paid: Xp | None = None


@dataclass(frozen=True, kw_only=True)
class Fumble(BaseEntry):
    """This entry gives a skill or style the free point that a fumble earns."""

    do: Literal["fumble"] = "fumble"
    skill: Slug
    # It came at the cap, and gave no point.
    wasted: bool = False


@dataclass(frozen=True, kw_only=True)
class Coin(BaseEntry):
    """This entry adds coin to the purse, or takes it out."""

    do: Literal["coin"] = "coin"
    copper: CopperChange


@dataclass(frozen=True, kw_only=True)
class CustomItem(Strict):
    """A custom item is a player's own.

    One that is `like` a book item has that item's other rules.
    """

    name: Annotated[str, Len(1, NAME_LENGTH)]
    kind: ItemKind = "gear"
    like: Slug = ""
    text: Annotated[str, MaxLen(2000)] = ""
    damage: Figure | None = None
    styles: Annotated[tuple[Slug, ...], MaxLen(8)] = ()
    defense: Figure = 0
    two_hands: bool = False
    tool: bool = False
    heavy: bool = False


@dataclass(frozen=True, kw_only=True)
class Acquire(BaseEntry):
    """This entry brings a possession: bought, found, or customized out of another."""

    # The possession's id: a book item's slug, or an id of its own beside `custom`.
    item: Slug
    custom: CustomItem | None = None
    # Lots, as the book prices them. `units` is how many pieces that came to.
    quantity: Quantity = 1
    units: Annotated[int, Interval(ge=1, le=MOST_QUANTITY * 1000)] | None = None
    # The possession that was customized into this one, and that loses as many pieces.
    made_from: Slug = ""


@dataclass(frozen=True, kw_only=True)
class Buy(Acquire):
    """This entry buys a possession with coin."""

    do: Literal["buy"] = "buy"
    paid: Copper | None = None


@dataclass(frozen=True, kw_only=True)
class Gain(Acquire):
    """This entry brings a possession that cost nothing."""

    do: Literal["gain"] = "gain"


@dataclass(frozen=True, kw_only=True)
class Release(BaseEntry):
    """This entry gives up some units of a possession."""

    item: Slug
    units: Quantity = 1


@dataclass(frozen=True, kw_only=True)
class Sell(Release):
    """This entry sells a possession for coin."""

    do: Literal["sell"] = "sell"
    copper: Copper


@dataclass(frozen=True, kw_only=True)
class Use(Release):
    """This entry uses up a possession."""

    do: Literal["use"] = "use"


@dataclass(frozen=True, kw_only=True)
class Drop(Release):
    """This entry drops, loses or gives away a possession."""

    do: Literal["drop"] = "drop"


@dataclass(frozen=True, kw_only=True)
class Grant(BaseEntry):
    """This entry is the GM's gift of a talent, which stands outside the pyramid and the paths."""

    do: Literal["grant"] = "grant"
    talent: Slug
    choice: Name = ""


@dataclass(frozen=True, kw_only=True)
class Adjust(BaseEntry):
    """This entry is the GM's change to a number. `target` is anything that an effect can change."""

    do: Literal["adjust"] = "adjust"
    target: Annotated[str, MaxLen(120)]
    amount: Amount


@dataclass(frozen=True, kw_only=True)
class Rechoose(BaseEntry):
    """This entry changes the creation choices. `copper` is the difference between the purses."""

    do: Literal["rechoose"] = "rechoose"
    choices: Choices
    copper: CopperChange | None = None


@dataclass(frozen=True, kw_only=True)
class Switch(BaseEntry):
    """This entry puts the character under other house rules."""

    do: Literal["switch"] = "switch"
    options: Switches


@dataclass(frozen=True, kw_only=True)
class Undo(BaseEntry):
    """This entry takes back earlier ones, named by their places in the history, counting from 0."""

    do: Literal["undo"] = "undo"
    entries: Annotated[tuple[Annotated[int, Interval(ge=0, le=MOST_ENTRIES)], ...], Len(1)]


XpPurchase = Learn | Unlock | Train | Raise

Entry = (
    Start
    | Award
    | XpPurchase
    | Choose
    | Fumble
    | Coin
    | Buy
    | Gain
    | Sell
    | Use
    | Drop
    | Grant
    | Adjust
    | Rechoose
    | Switch
    | Undo
)

ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Discriminator("do")])


def possessions_named(entry: Entry) -> tuple[str, ...]:
    """Return the ids of the possessions whose counts the entry changes."""
    if isinstance(entry, Acquire) and entry.made_from:
        return entry.item, entry.made_from
    return (entry.item,) if isinstance(entry, Acquire | Release) else ()


def xp_change(entry: Entry) -> int:
    """Return what a priced entry adds to unspent XP. It is 0 for an undo, which `Build` applies."""
    if isinstance(entry, (Start, Award)):
        return entry.xp
    return -(entry.paid or 0) if isinstance(entry, XpPurchase) else 0


def copper_change(entry: Entry) -> int:
    if isinstance(entry, (Start, Coin, Sell, Rechoose)):
        return entry.copper or 0
    return -(entry.paid or 0) if isinstance(entry, Buy) else 0
