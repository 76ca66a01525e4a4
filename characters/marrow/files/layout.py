"""This module lists the keys of Marrow's character file."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen
from pydantic import Field

from characters.engine.choices import STORY_LENGTH, Name
from characters.engine.crop import Crop
from characters.files.tidying import FileFormat, Schema

# Far more than is legal, so that a wrong number is a fault and the character can still be read.
MOST_PICKS = 30
Stat = Annotated[int, Interval(ge=0, le=99)]
Counter = Annotated[int, Interval(ge=0, le=10**6)]
Picks = Annotated[tuple[Name, ...], MaxLen(MOST_PICKS)]


@dataclass(frozen=True, kw_only=True)
class CharacterFile:
    """This file holds a Marrow character."""

    format: Literal["marrow-character"]
    version: Literal[1]
    name: Name = ""
    player: Name = ""
    story: Annotated[str, MaxLen(STORY_LENGTH)] = ""
    draft: Annotated[bool, Field(description="Still in the steps.")] = False
    retired: bool = False
    level: Literal["base", "higher"] = "base"
    stats: Annotated[dict[str, Stat], MaxLen(MOST_PICKS)] = field(default_factory=dict)
    weapons: Annotated[Picks, Field(description="The skilled ones.")] = ()
    carried: Annotated[Picks | None, Field(description="If not the skilled ones.")] = None
    profession: Name = ""
    talents: Annotated[Picks, Field(description='As in "tactics" or "knowledge: herbs".')] = ()
    abilities: Picks = ()
    reactions: Annotated[Picks, Field(description="Beyond Reposition and Help.")] = ()
    incantations: Picks = ()
    state: Annotated[
        dict[str, Counter],
        MaxLen(MOST_PICKS),
        Field(description='Counters of play, such as "hp-lost".'),
    ] = field(default_factory=dict)
    portrait: Annotated[str, Field(description="A picture, as a base64 data: URL.")] = ""
    portrait_crop: Annotated[Crop, Field(description="The square that shows.")] = field(
        default_factory=Crop
    )


CHARACTER_FORMAT = FileFormat(CharacterFile, "marrow-character", 1)


def published_schema() -> Schema:
    return CHARACTER_FORMAT.published("Marrow character file")


# These names were released, and programs may use them.
LAYOUT = CHARACTER_FORMAT
