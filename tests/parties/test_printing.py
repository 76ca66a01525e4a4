import csv
import time
from dataclasses import replace
from io import BytesIO, StringIO

import pytest
from pypdf import PdfReader

from characters.engine.choices import Persona
from characters.files.party_table import party_csv
from tests import cast
from tests.parties.table import sheet_of, tab
from tests.web.forms import open_page


def rows_of(data):
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig"), newline="")))


def csv_of(name):
    return rows_of(party_csv([replace(cast.case("bjorn"), persona=Persona(name=name)).sheet]))[0]


def test_the_pdf_has_a_summary_and_every_sheet_and_no_character_file(party, runner, maren):
    address = tab(runner, party, "print").html.select_one("#print-options")["action"]
    page = open_page(runner, address, paper="letter")
    assert page.html.select("progress")
    deadline = time.monotonic() + 120
    while page.html.select("progress") and time.monotonic() < deadline:
        time.sleep(0.3)
        page = open_page(runner, address, paper="letter")
    link = page.html.find("a", string="Download the PDF")["href"]
    pdf = PdfReader(BytesIO(runner.get(link).content))
    texts = [sheet.extract_text().lower() for sheet in pdf.pages]
    assert f"ready: {len(texts)} pages" in page.text
    assert all(words in texts[0] for words in ("the ash company", "bjorn", "maren"))
    assert "marksmanship" in texts[1]
    # Printed on both sides, each has a leaf of their own.
    assert (len(texts), "bjorn" in texts[2], "maren" in texts[4]) == (6, True, True)
    assert (pdf.pages[0].mediabox.width, dict(pdf.attachments)) == (612, {})


def test_the_csv_agrees_with_the_sheets(party, runner, bjorn, maren):
    response = runner.get(f"/parties/{party.pk}/party.csv")
    for row, character in zip(rows_of(response.getvalue()), (bjorn, maren), strict=True):
        sheet = sheet_of(character)
        assert (row["Character"], row["Unspent XP"]) == (character.name, "0")
        assert int(row["Stealth"]) == sheet.skills["stealth"].score.value


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " \r=1", "＝1"])
def test_a_name_is_never_a_formula(name):
    assert csv_of(name)["Character"] == f"'{name}"


@pytest.mark.parametrize("name", ['Åse "Ø", the; =1', "two\nlines"])
def test_other_names_come_through_as_typed(name):
    assert csv_of(name)["Character"] == name
