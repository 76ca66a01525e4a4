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


def authors_sheet(**changes):
    """Bjorn, on a PDF with the field names of the sheet that Eda's author publishes."""
    attributes = {"str": "71", "agi": "65", "log": "60", "ins": "40", "cha": "60", "con": "65"}
    trained = ("athletics", "history", "perception", "intimidation")
    fields = {
        "char_name": "Bjorn",
        "lineage": "A, Clansman",
        "xp": "25",
        **{f"attr_{slug}": score for slug, score in attributes.items()},
        **{f"skill_{name}_trained": True for name in trained},
        "skill_stealth_trained": False,
        "skill_stealth_val": "33",
        "talent_name_1": "Tribal Ferocity",
        "talent_name_2": "berserk",
        "hp_cur": "58",
        "wep_name_1": "One handed",
        "wep_mod_1": "74",
        "inv_item_1": "Hand axe",
        "inv_item_2": "Rations x5",
        "silver_sp": "16",
    }
    return form_with(fields | changes)
