"""The fillable version, in Chrome's reader (PDFium) and in Poppler."""

from io import BytesIO

import pypdfium2
from pypdf import PdfWriter
from pypdfium2 import raw

from characters.printing.fields import FOOT, HIDDEN
from tests.printing import samples
from tests.printing.reading import opened, text_of

TYPED = "Zoë lost 17 (Æ)"


def widgets(pdf):
    found = (
        (number, annotation.get_object())
        for number, page in enumerate(opened(pdf).pages)
        for annotation in page.get("/Annots", ())
    )
    return [(number, widget) for number, widget in found if widget["/Subtype"] == "/Widget"]


def labelled(pdf, label):
    return next((number, widget) for number, widget in widgets(pdf) if widget["/TU"] == label)


def used_in_pdfium(pdf, typing):
    """Click each labelled field, type in it, and save."""
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    for label, text in typing.items():
        number, widget = labelled(pdf, label)
        left, bottom, right, top = map(float, widget["/Rect"])
        form, page = document.formenv, document[number]
        for event in (raw.FORM_OnMouseMove, raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
            event(form, page, 0, (left + right) / 2, (bottom + top) / 2)
        for letter in text:
            raw.FORM_OnChar(form, page, ord(letter), 0)
        raw.FORM_ForceToKillFocus(form)
    document.save(saved := BytesIO())
    document.close()
    return saved.getvalue()


def test_what_is_typed_in_one_reader_reads_the_same_in_another(printed):
    blank = printed(samples.ordinary(), fillable=True)
    filled = used_in_pdfium(blank, {"Notes": TYPED, "Current HP": "48", "Bleeding": ""})
    assert labelled(filled, "Notes")[1]["/V"] == TYPED
    assert [labelled(pdf, "Bleeding")[1]["/V"] for pdf in (blank, filled)] == ["/Off", "/on"]
    assert TYPED in text_of(filled)
    assert text_of(filled).split().count("48") == text_of(blank).split().count("48") + 1


def test_a_field_filled_by_a_program_reads_as_given(printed):
    blank = printed(samples.ordinary(), fillable=True)
    writer = PdfWriter(clone_from=opened(blank))
    writer.update_page_form_field_values(None, {labelled(blank, "Item")[1]["/T"]: TYPED})
    writer.write(filled := BytesIO())
    assert TYPED in text_of(filled.getvalue())


def test_fields_start_with_the_state_of_play_and_each_has_a_name_of_its_own(printed):
    pdf = printed(samples.battered(), fillable=True)
    values = {widget["/TU"]: widget["/V"] for _, widget in widgets(pdf)}
    assert (values["Current HP"], values["Current IP"]) == ("24", "0")
    assert [values[f"Exhaustion {level}"] for level in (1, 2, 3)] == ["/on", "/on", "/Off"]
    assert len({widget["/T"] for _, widget in widgets(pdf)}) == len(widgets(pdf))


def test_its_text_can_be_searched_like_the_plain_versions(printed):
    assert "Athletics ◆ STR 71" in text_of(printed(samples.ordinary(), fillable=True))
    assert widgets(printed(samples.ordinary())) == []


def test_room_for_notes_is_a_field_and_no_room_is_none(printed):
    pdf = printed(samples.ordinary(), fillable=True)
    for page, label in enumerate(("Notes on the fight", "Notes")):
        number, widget = labelled(pdf, label)
        _, bottom, _, top = widget["/Rect"]
        assert (number, bottom, top > 80, widget["/F"]) == (page, FOOT, True, 4)
    full = printed(samples.veteran(30), fillable=True, paper="letter")
    assert labelled(full, "Notes on the fight")[1]["/F"] == HIDDEN
