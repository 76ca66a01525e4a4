"""The places on a page that a player fills in: with a pencil, or as form fields."""

from itertools import count

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

# These are glyphs of our fonts, which lay out far faster than boxes with borders.
BOX, TICKED_BOX, TALLY = "☐", "☒", "○○○○○"


class Pen:
    """One for each document, so that no two of its fields have the same name."""

    def __init__(self, fillable: bool) -> None:
        self.fillable = fillable
        self._numbers = count(1)

    def space(self, label: str, value: object = "") -> SafeString:
        if not self.fillable:
            return format_html("{}", value)
        return format_html('<input {} value="{}">', self._named(label), value)

    def lines(self, label: str, to_foot: bool = False) -> SafeString:
        """Several lines of text. With `to_foot`, it takes whatever is left of the page."""
        if not self.fillable:
            return SafeString()
        stretch = mark_safe(" data-to-foot") if to_foot else ""
        return format_html("<textarea {}{}></textarea>", self._named(label), stretch)

    def boxes(self, label: str, total: int, ticked: int) -> SafeString:
        labels = [f"{label} {n + 1}" for n in range(total)] if total > 1 else [label] * total
        return mark_safe(" ".join(self._box(name, n < ticked) for n, name in enumerate(labels)))

    def tally(self, label: str) -> SafeString:
        return self.space(label) if self.fillable else mark_safe(TALLY)

    def _box(self, label: str, ticked: bool) -> str:
        if not self.fillable:
            return TICKED_BOX if ticked else BOX
        return format_html('<input type="checkbox" {}{}>', self._named(label), " checked" * ticked)

    def _named(self, label: str) -> SafeString:
        return format_html('name="field-{}" title="{}"', next(self._numbers), label)
