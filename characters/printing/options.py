"""This module holds the print options that all games share."""

from dataclasses import dataclass
from typing import Literal

Paper = Literal["a4", "letter"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """Options are what a player chooses for a PDF. A game with more to choose extends them."""

    paper: Paper = "a4"
    fillable: bool = False
    ink_saving: bool = False
    # Without this, a party's PDF has blank pages, so that no two players share a leaf.
    one_sided: bool = False
    # This says whether the attached character file holds the journal.
    journal: bool = False
