"""Files and pictures to read."""

import json
from dataclasses import replace
from io import BytesIO

from PIL import Image
from pypdf import PdfWriter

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
