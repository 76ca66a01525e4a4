"""A journal is what a player writes down between games. No rule judges it."""

from dataclasses import dataclass
from datetime import date as Date  # noqa: N812 - the field takes the plain name
from typing import Annotated

from annotated_types import MaxLen

from characters.engine.choices import STORY_LENGTH, Name
from rules.values import Strict

YEARS = range(1900, 3000)
MOST_JOURNAL_ENTRIES = 2000
# Of all entries together, so that the fullest journal still fits in a character file.
JOURNAL_LENGTH = 2_000_000


@dataclass(frozen=True, kw_only=True)
class JournalText(Strict):
    """This is the date, title and text of one entry in the journal."""

    date: Date
    title: Name = ""
    text: Annotated[str, MaxLen(STORY_LENGTH)] = ""


# These names were released, and programs may use them.
Jotting = JournalText
