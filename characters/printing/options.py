from dataclasses import dataclass
from typing import Literal

Paper = Literal["a4", "letter"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """What can be chosen in any game. A game with more to choose extends it."""

    paper: Paper = "a4"
    fillable: bool = False
    ink_saving: bool = False
    # Whether the attached character file holds the journal.
    journal: bool = False
