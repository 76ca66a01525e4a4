"""This module writes the places that a player fills in, with a pencil or as form fields."""

from itertools import count
from typing import Literal

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

# These are glyphs of our fonts, which lay out far faster than boxes with borders.
BOX, TICKED_BOX, TALLY = "☐", "☒", "○○○○○"

# A field's name begins with its kind, which tells `fields.py` how to finish it.
_Kind = Literal["text", "number", "lines", "foot", "box"]


class FieldWriter:
    """A FieldWriter writes the HTML of one document's fields, and gives each its own name."""

    def __init__(self, fillable: bool) -> None:
        self.fillable = fillable
        self._numbers = count(1)

    def space(self, label: str, value: object = "", *, centered: bool = False) -> SafeString:
        """Write room for one line of text."""
        if not self.fillable:
            return format_html("{}", value)
        attributes = self._attributes("number" if centered else "text", label)
        return format_html('<input {} value="{}">', attributes, value)

    def lines(self, label: str, to_foot: bool = False) -> SafeString:
        """Write room for several lines. With `to_foot`, it takes what is left of the page."""
        if not self.fillable:
            return SafeString()
        attributes = self._attributes("foot" if to_foot else "lines", label)
        return format_html("<textarea {}></textarea>", attributes)

    def boxes(self, label: str, total: int, ticked: int) -> SafeString:
        labels = [f"{label} {n + 1}" for n in range(total)] if total > 1 else [label] * total
        return mark_safe(" ".join(self._box(name, n < ticked) for n, name in enumerate(labels)))

    def tally(self, label: str) -> SafeString:
        return self.space(label, centered=True) if self.fillable else mark_safe(TALLY)

    def _box(self, label: str, ticked: bool) -> str:
        if not self.fillable:
            return TICKED_BOX if ticked else BOX
        attributes = self._attributes("box", label)
        return format_html('<input type="checkbox" {}{}>', attributes, " checked" * ticked)

    def _attributes(self, kind: _Kind, label: str) -> SafeString:
        return format_html('name="{}-{}" title="{}"', kind, next(self._numbers), label)


Pen = FieldWriter
