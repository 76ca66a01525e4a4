"""Files and pictures to read."""

import json
from dataclasses import replace
from io import BytesIO

from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    NameObject,
    RectangleObject,
    TextStringObject,
)

from characters.files.archives import write_archive
from characters.files.eda.reading import read_character
from tests.cast import BOOK, CASES


def keys_of(name="bjorn", /, **changes):
    return json.loads((CASES / f"{name}.json").read_text()) | changes


def file_of(name="bjorn", /, **changes):
    return json.dumps(keys_of(name, **changes), indent=1).encode()


def with_entries(*entries, **changes):
    return file_of(history=[*keys_of()["history"], *entries], **changes)


def read(data):
    return read_character(data, BOOK)


def contents(dossier):
    """All that makes it this character, in a form that can be compared."""
    record, build = dossier.record, dossier.record.build
    kept = replace(dossier, record=None, problems=(), notices=())
    return build.origin, build.options, build.entries, record.state, record.persona, kept


def picture(size=(90, 60), kind="PNG", mode="RGB", color="maroon", **options):
    Image.new(mode, size, color).save(data := BytesIO(), kind, **options)
    return data.getvalue()


def pdf_with(**attachments):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    for name, data in attachments.items():
        writer.add_attachment(name, data)
    writer.write(pdf := BytesIO())
    return pdf.getvalue()


def archive_of(*files):
    write_archive(files, written := BytesIO())
    return written.getvalue()


def form_with(fields, *, listed=False, parents=False):
    """A PDF whose fields hold these texts, or these ticks where a value is True or False.

    The fields are on its page and, only if `listed`, in a form dictionary. With `parents`, a
    field is apart from its widget, as many editors write it.
    """
    writer = PdfWriter()
    writer.add_blank_page(600, 20 * len(fields) + 20)
    references = ArrayObject()
    for row, (name, value) in enumerate(fields.items()):
        is_box = isinstance(value, bool)
        field = DictionaryObject()
        field[NameObject("/T")] = TextStringObject(name)
        field[NameObject("/FT")] = NameObject("/Btn" if is_box else "/Tx")
        state = NameObject("/Yes" if value else "/Off")
        field[NameObject("/V")] = state if is_box else TextStringObject(value)
        widget = DictionaryObject({NameObject("/Parent"): field}) if parents else field
        widget[NameObject("/Subtype")] = NameObject("/Widget")
        widget[NameObject("/Rect")] = RectangleObject((10, 20 * row, 300, 20 * row + 18))
        references.append(writer.add_annotation(0, widget).indirect_reference)
    if listed:
        form = DictionaryObject({NameObject("/Fields"): references})
        writer.root_object[NameObject("/AcroForm")] = form
    writer.write(pdf := BytesIO())
    return pdf.getvalue()
