"""This module defines the keys of Eda's character file, and its published JSON Schema."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen
from pydantic import Discriminator, Field

from characters.engine.choices import NOTE_LENGTH, STORY_LENGTH, Choices, Name, Slug
from characters.engine.crop import Crop
from characters.engine.entries import Entry
from characters.engine.house_rules import LONGEST_HISTORY
from characters.engine.journal import MOST_JOURNAL_ENTRIES, JournalText
from characters.files.tidying import FileFormat, Schema
from rules.homebrew import Homebrew
from rules.switches import Switches

# Each entry can bring a possession, and a possession can have a few counters.
MOST_COUNTERS = 5 * LONGEST_HISTORY

Level = Annotated[int, Interval(ge=-(10**9), le=10**9)]


@dataclass(frozen=True, kw_only=True)
class CharacterFile(Choices):
    """This file holds an Eda character. The choices and options are as they stood at creation."""

    format: Literal["eda-character"]
    version: Literal[1]
    name: Name = ""
    player: Name = ""
    story: Annotated[str, MaxLen(STORY_LENGTH), Field(description="The Course of Life.")] = ""
    epitaph: Annotated[str, MaxLen(NOTE_LENGTH), Field(description="Shown while dead.")] = ""
    draft: Annotated[bool, Field(description="Still in the seven steps.")] = False
    retired: bool = False
    options: Switches = field(default_factory=Switches)
    homebrew: Annotated[Homebrew, Field(description="What it owns that the book lacks.")] = field(
        default_factory=Homebrew
    )
    equipped: Annotated[
        tuple[Slug, ...], MaxLen(MOST_COUNTERS), Field(description="What is worn or at hand.")
    ] = ()
    state: Annotated[
        dict[str, Level],
        MaxLen(MOST_COUNTERS),
        Field(description='Counters of play, such as "hp-lost".'),
    ] = field(default_factory=dict)
    history: Annotated[
        tuple[Annotated[Entry, Discriminator("do")], ...],
        MaxLen(LONGEST_HISTORY),
        Field(description="Entries in order, starting purchases first."),
    ] = ()
    journal: Annotated[tuple[JournalText, ...], MaxLen(MOST_JOURNAL_ENTRIES)] = ()
    portrait: Annotated[str, Field(description="A picture, as a base64 data: URL.")] = ""
    portrait_crop: Annotated[Crop, Field(description="The square that shows.")] = field(
        default_factory=Crop
    )


CHARACTER_FORMAT = FileFormat(CharacterFile, "eda-character", 1)


def published_schema() -> Schema:
    schema = CHARACTER_FORMAT.published("Eda character file")
    # The engine's entries know their own kind, which a file has to state.
    for definition in schema["$defs"].values():
        if "do" in definition["properties"]:
            definition["required"] = ["do", *definition.get("required", ())]
    # Other programs may refer to this definition by the name under which it was published.
    schema["$defs"]["Jotting"] = schema["$defs"].pop("JournalText") | {"title": "Jotting"}
    schema["properties"]["journal"]["items"] = {"$ref": "#/$defs/Jotting"}
    return schema


# These names were released, and programs may use them.
LAYOUT = CHARACTER_FORMAT
