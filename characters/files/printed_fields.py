"""This module gathers the form fields of one of our own PDFs into what a player sees as one.

Fields are known by their labels, which every release has given them. Their names are numbers.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from characters.files.form_fields import FormField, form_fields

# These stand later in a row, and say more about what its first field names.
_DETAILS = {
    "Item": ("Count",),
    "Talent": ("Tier", "Use", "Effect"),
    "Weapon": (
        *("To hit", "Second attack", "Damage", "Critical damage", "Weapon notes"),
        *("Pool", "DC", "AP", "Attributes"),
    ),
    "Incantation": ("Pool", "DC", "AP", "Effect"),
}


@dataclass(frozen=True)
class PrintedField:
    """A printed field is a text box, a row of them, or a row of tick boxes."""

    label: str
    # For tick boxes, this is how many are ticked.
    text: str
    boxes: int = 0
    # This many fields with the same label come before it.
    number: int = 0

    @property
    def id(self) -> str:
        return f"{self.label}#{self.number}"


def printed_fields(pdf: bytes) -> tuple[PrintedField, ...]:
    gathered: list[PrintedField] = []
    fields = sorted(form_fields(pdf), key=_place)
    for field, following in zip(fields, [*fields[1:], None], strict=False):
        last = gathered[-1] if gathered else PrintedField("", "")
        if not field.is_box and field.label in _DETAILS.get(last.label, ()):
            gathered[-1] = _with_detail(last, field)
        elif not field.is_box:
            gathered.append(PrintedField(field.label or field.name, field.text))
        elif last.boxes and field.label == f"{last.label} {last.boxes + 1}":
            ticked = int(last.text) + bool(field.text)
            gathered[-1] = replace(last, text=str(ticked), boxes=last.boxes + 1)
        else:
            row = field.label.removesuffix(" 1")
            label = row if following and following.label == f"{row} 2" else field.label
            gathered.append(PrintedField(label, str(int(bool(field.text))), boxes=1))
    return tuple(_numbered(_with_boxes_merged(gathered)))


def _with_boxes_merged(fields: list[PrintedField]) -> list[PrintedField]:
    """A limited use has boxes on the sheet and on its card, and the row with most ticks counts."""
    rows = sorted((field for field in fields if field.boxes), key=lambda row: int(row.text))
    fullest = {row.label: row for row in rows}
    merged = (fullest.pop(field.label, None) if field.boxes else field for field in fields)
    return list(filter(None, merged))


def _numbered(fields: list[PrintedField]) -> Iterator[PrintedField]:
    seen: Counter[str] = Counter()
    for field in fields:
        yield replace(field, number=seen[field.label])
        seen[field.label] += 1


def _place(field: FormField) -> int:
    """A program that saves a PDF may list its fields in another order than we wrote them."""
    number = re.search(r"-([0-9]{1,6})$", field.name)
    return int(number[1]) if number else 10**6


def _with_detail(row: PrintedField, field: FormField) -> PrintedField:
    if not field.text:
        return row
    is_count = field.label == "Count"
    detail = f" ×{field.text.lstrip('x×+ ')}" if is_count else f"; {field.label}: {field.text}"
    return replace(row, text=(row.text + detail).strip())
