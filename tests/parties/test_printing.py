import csv
import time
from dataclasses import replace
from io import BytesIO, StringIO

import pytest
from pypdf import PdfReader

from characters.engine.choices import Persona
from characters.engine.entries import Award
from characters.files.eda.party_table import party_csv
from characters.models import Character
from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party
from characters.views import paper
from characters.views.parties import printing
from tests import cast
from tests.parties.table import newcomer, sheet_of, tab, write
from tests.printing.queues import stalled
from tests.printing.reading import text_of
from tests.web.forms import open_page


def rows_of(data):
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig"), newline="")))


def csv_of(name):
    return rows_of(party_csv([replace(cast.case("bjorn"), persona=Persona(name=name)).sheet]))[0]


def progress_page(client, party, **options):
    address = tab(client, party, "print").html.select_one("#print-options")["action"]
    return open_page(client, address, **options)


def polled(page):
    return open_page(page.client, page.html.select_one("progress")["hx-get"])


def finished(page):
    deadline = time.monotonic() + 120
    while page.html.select("progress") and time.monotonic() < deadline:
        time.sleep(0.3)
        page = polled(page)
    return page


def download_of(page):
    return page.html.find("a", string="Download the PDF")["href"]


def test_the_pdf_has_a_summary_and_every_sheet_and_no_character_file(party, runner, maren):
    page = finished(progress_page(runner, party, paper="letter"))
    pdf = PdfReader(BytesIO(runner.get(download_of(page)).content))
    texts = [sheet.extract_text().lower() for sheet in pdf.pages]
    assert f"ready: {len(texts)} pages" in page.text
    assert all(words in texts[0] for words in ("the ash company", "bjorn", "maren"))
    assert "marksmanship" in texts[1]
    # Printed on both sides, each has a leaf of their own.
    assert (len(texts), "bjorn" in texts[2], "maren" in texts[4]) == (6, True, True)
    assert (pdf.pages[0].mediabox.width, dict(pdf.attachments)) == (612, {})


def test_a_party_in_play_is_printed_once_as_it_was(party, runner, bjorn, new_press, monkeypatch):
    monkeypatch.setattr(paper, "pdf_queue", queue := new_press(room=1))
    with stalled(queue):
        page = progress_page(runner, party)
        Character.objects.update(name="Renamed")
        write(bjorn, Award(xp=1))
        monkeypatch.setattr(printing, "party_document", None)
        page = polled(page)
        assert page.text_of("#progress") == "Setting the type…"
    assert "Bjorn" in text_of(runner.get(download_of(finished(page))).content)


def test_a_ticket_fetches_no_other_partys_pdf(party, runner, bjorn, gm):
    address = download_of(finished(progress_page(runner, party)))
    other = found_party(Intent(gm), "Others", "Greta")
    assert "Bjorn" not in text_of(runner.get(address.replace(party.pk, other.pk)).content)


def test_trouble_stays_until_the_gm_tries_again(party, runner, bjorn, new_press, monkeypatch):
    monkeypatch.setattr(paper, "pdf_queue", new_press(room=0))
    page = progress_page(runner, party)
    assert ("Many sheets" in page.text, page.html.select("progress")) == (True, [])
    monkeypatch.setattr(paper, "pdf_queue", new_press())
    assert "It is ready" in finished(page.follow("Try again")).text


def test_no_sheet_waits_for_a_large_party(party, runner, player, bjorn, new_press, monkeypatch):
    for _ in range(6):
        newcomer(party)
    monkeypatch.setattr(paper, "long_pdf_queue", queue := new_press(room=1))
    with stalled(queue):
        page = progress_page(runner, party)
        assert player.get(f"/characters/{bjorn.pk}/sheet.pdf").content.startswith(b"%PDF-")
        assert polled(page).text_of("#progress") == "Setting the type…"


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
