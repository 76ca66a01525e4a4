"""This module reads what people have typed and ticked in the form fields of a PDF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pypdf import PdfReader
from pypdf.generic import DictionaryObject, NameObject, StreamObject, create_string_object

from characters.files.attachments import opened_pdf
from characters.files.errors import Unreadable
from characters.files.limits import MOST_DEPTH, MOST_FORM_FIELDS

TICKED = "Yes"

_UNSTORABLE = re.compile("[\0\ufeff\ud800-\udfff]")


@dataclass(frozen=True)
class FormField:
    """A form field is one text box or tick box of a PDF, with what it holds."""

    name: str
    # This is its tooltip. Our own sheets give every field one.
    label: str
    # A ticked box holds TICKED, and an empty one "".
    text: str
    is_box: bool = False


def form_fields(pdf: bytes) -> list[FormField]:
    """Read the fields from the pages, since many PDFs list them in no form dictionary."""
    found: dict[str, FormField] = {}
    with opened_pdf(pdf) as reader:
        widgets = list(islice(_widgets(reader), MOST_FORM_FIELDS + 1))
        if len(widgets) > MOST_FORM_FIELDS:
            raise Unreadable(f"The PDF has more than {MOST_FORM_FIELDS:,} form fields.")
        for field in map(_field, widgets):
            # One field can show in several places.
            if field.name and not (field.name in found and found[field.name].text):
                found[field.name] = field
    return list(found.values())


def is_scan(pdf: bytes) -> bool:
    """Say whether the first page draws pictures, and has no font for any text."""
    with opened_pdf(pdf) as reader:
        resources = reader.pages[0].get("/Resources", DictionaryObject()).get_object()
        return bool(resources.get("/XObject")) and not resources.get("/Font")


def _widgets(reader: PdfReader) -> Iterator[DictionaryObject]:
    for page in reader.pages:
        for reference in page.annotations or ():
            annotation = reference.get_object()
            if isinstance(annotation, DictionaryObject) and annotation.get("/Subtype") == "/Widget":
                yield annotation


def _field(widget: DictionaryObject) -> FormField:
    """A widget inherits what it does not state, and its name follows those of its parents."""
    family: list[Any] = [widget]
    while len(family) < MOST_DEPTH and "/Parent" in family[-1]:
        if not isinstance(parent := family[-1]["/Parent"], DictionaryObject):
            break
        family.append(parent)

    def inherited(key: str) -> Any:
        return next((member[key] for member in family if key in member), None)

    name = ".".join(_text(member["/T"]) for member in reversed(family) if "/T" in member)
    text = _text(inherited("/V"))
    if is_box := inherited("/FT") == "/Btn":
        # Some programs only change how the box looks.
        state = text if inherited("/V") is not None else _text(widget.get("/AS"))
        text = "" if state.removeprefix("/") in ("", "Off") else TICKED
    return FormField(name, _text(inherited("/TU")), text, is_box)


def _text(value: Any) -> str:
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, NameObject):
        value = value.removeprefix("/")
    text = str(value) if isinstance(value, str | int | float) else ""
    return "\n".join(_UNSTORABLE.sub("", text).splitlines()).strip()
