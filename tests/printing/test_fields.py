"""These tests draw and fill the fillable version in PDFium (Chrome's reader) and in Poppler."""

from io import BytesIO

import pypdfium2
import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject, TextStringObject
from pypdfium2 import raw

from characters.engine.entries import Coin
from characters.files.eda.dossier import CharacterBundle
from characters.marrow import printing as marrow
from characters.printing.fields import FOOT, HIDDEN
from characters.printing.options import Options
from characters.printing.press import pdf_queue
from tests.marrow.cast import read
from tests.printing import samples
from tests.printing.drawing import READERS, ink_in, looks_like
from tests.printing.reading import opened, text_of

pytestmark = pytest.mark.slow

TYPED = "Zoë lost 17 (Æ)"
SCRIPTS = ("Żółć Łukasz", "Đặng Çağrı", "Θεοδώρα Ἀθηνᾶ", "Святослав Ґалина")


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


def rich():
    record = samples.battered().record
    coin = Coin(copper=121_600 - record.sheet.copper)
    return CharacterBundle(samples.changed(record, coin, book=record.build.book))


def wounded_in_marrow():
    dossier = read("wren-higher", state={"hp-lost": 3, "luck-spent": 1})
    job = marrow.document(dossier, Options(fillable=True), with_file=False).job
    return pdf_queue.print(job).content


@pytest.mark.parametrize("reader", READERS)
def test_a_purse_of_thousands_is_drawn_as_on_the_screen(reader, printed):
    pdf = printed(rich(), fillable=True)
    drawn = ink_in(pdf, reader, *labelled(pdf, "Purse"))
    assert looks_like(drawn, "1 216 sp")
    assert not any(looks_like(drawn, wrong) for wrong in ("1 /216 sp", "1216 sp", "1 218 sp"))


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("game", ["eda", "marrow"])
def test_every_field_is_drawn_with_its_value_and_no_more(game, reader, printed):
    pdf = printed(rich(), fillable=True) if game == "eda" else wounded_in_marrow()
    filled = set()
    for page, widget in widgets(pdf):
        value, label, drawn = widget["/V"], widget["/TU"], ink_in(pdf, reader, page, widget)
        assert (drawn is None) == (value in ("", "/Off")), label
        if drawn:
            filled.add(widget["/FT"])
            assert value == "/on" or looks_like(drawn, value), label
    assert filled == {"/Btn", "/Tx"}


def test_no_reader_has_to_work_out_how_a_field_looks(printed):
    pdf = printed(rich(), fillable=True)
    assert "/NeedAppearances" not in opened(pdf).root_object["/AcroForm"]
    assert [widget["/TU"] for _, widget in widgets(pdf) if "/N" not in widget.get("/AP", {})] == []


@pytest.mark.parametrize("label", ["Item", "Notes"])
@pytest.mark.parametrize("words", SCRIPTS)
def test_latin_greek_and_cyrillic_typed_in_pdfium_are_drawn_in_both_readers(words, label, printed):
    filled = used_in_pdfium(printed(rich(), fillable=True), {label: words})
    assert labelled(filled, label)[1]["/V"] == words
    assert words in text_of(filled)
    for reader in READERS:
        assert looks_like(ink_in(filled, reader, *labelled(filled, label)), words), reader


@pytest.mark.parametrize("words", SCRIPTS)
def test_poppler_draws_what_is_typed_in_it(words, printed):
    """Without an appearance Poppler draws the value itself, as it does after typing in Okular."""
    writer = PdfWriter(clone_from=opened(blank := printed(rich(), fillable=True)))
    page, item = labelled(blank, "Item")
    field = next(a for a in writer.pages[page].annotations if a.get_object()["/T"] == item["/T"])
    field.get_object()[NameObject("/V")] = TextStringObject(words)
    del field.get_object()["/AP"]
    writer.write(filled := BytesIO())
    assert looks_like(ink_in(filled.getvalue(), "poppler", page, item), words)


def test_a_script_that_the_font_lacks_is_still_saved(printed):
    filled = used_in_pdfium(printed(rich(), fillable=True), {"Item": "Axe 斧"})
    assert labelled(filled, "Item")[1]["/V"] == "Axe 斧"


def test_numbers_are_centered_and_words_are_not(printed):
    pdf = printed(rich(), fillable=True)
    assert [labelled(pdf, label)[1]["/Q"] for label in ("To hit", "Count", "Item")] == [1, 1, 0]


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
