"""This module holds Eda's print options."""

from dataclasses import dataclass

from characters.printing.options import Options


@dataclass(frozen=True, kw_only=True)
class EdaOptions(Options):
    """EdaOptions add the optional pages and texts of an Eda sheet."""

    cards: bool = False
    reminder: bool = False
    history: bool = False
    # Some are gruesome, so without this only the names of rituals and curios are printed.
    dark_texts: bool = False
