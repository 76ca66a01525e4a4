import csv
import re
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
from characters.printing.eda.options import EdaOptions
from characters.printing.eda.party import party_document
from characters.printing.press import pdf_queue
from characters.views import paper
from characters.views.parties import printing
from tests import cast
from tests.parties.table import bring, newcomer, sheet_of, tab, write
from tests.printing import samples
from tests.printing.queues import stalled
from tests.printing.reading import pages_of, text_of
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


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
    return page.html.select_one("a:-soup-contains('Download the PDF')")["href"]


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


def test_the_pdf_and_the_csv_name_players_and_namesakes_as_the_party_does(party, runner, bjorn):
    newcomer(party, "bjorn", "Runa")
    player = party.members.get(user=bjorn.owner).name
    names = {(f"Bjorn ({name})", name) for name in (player, "Runa")}
    rows = rows_of(runner.get(f"/parties/{party.pk}/party.csv").getvalue())
    assert {(row["Character"], row["Player"]) for row in rows} == names
    pdf = runner.get(f"/parties/{party.pk}/party.pdf").content
    for character, name in names:
        assert f"{character} Clansman, {name}" in text_of(pdf)
        assert character in pages_of(pdf)[1]
        assert f"played by {name}" in text_of(pdf)


def test_the_summary_and_the_csv_say_what_is_in_effect(party, runner):
    bring(party, cast.stored(cast.guest(), samples.werewolf().record))
    rows = rows_of(runner.get(f"/parties/{party.pk}/party.csv").getvalue())
    (row,) = (row for row in rows if row["Conditions"])
    named = row["Counted in the scores for now"].split("; ")
    assert (row["STR"], sorted(named)) == ("81", ["Berserk", "Bleeding", "Shape Shift"])
    summary, grid, *_ = pages_of(runner.get(f"/parties/{party.pk}/party.pdf").content)
    assert ("6 (4)" in summary, "Berserk" in summary, "81" in grid) == (True, True, False)


def party_pdf(dossiers, **options):
    return pdf_queue.print(party_document("Ford", dossiers, EdaOptions(**options)).job).content


def test_on_both_sides_each_sheet_and_each_page_of_cards_begins_a_leaf():
    dossiers, options = [samples.bare(), samples.caster()], {"cards": True, "reminder": True}
    pdf = party_pdf(dossiers, paper="letter", history=True, **options)
    pages = pages_of(pdf)
    fronts, backs = " ".join(pages[::2]), " ".join(pages[1::2])
    for words, count in (("HP NOW", 2), ("· cards", 4)):
        assert (fronts.count(words), backs.count(words)) == (count, 0)
    assert "The rules in brief" in fronts
    after_cards = [pages[n + 1] for n, page in enumerate(pages) if "· cards" in page]
    assert all(re.fullmatch(r"\d+ / \d+", page) for page in after_cards)
    assert {page.mediabox.width for page in PdfReader(BytesIO(pdf)).pages} == {612}


def test_on_one_side_no_page_is_blank():
    pages = pages_of(party_pdf([samples.bare()] * 2, cards=True, one_sided=True))
    assert (len(pages), min(map(len, pages)) > 50) == (8, True)


def test_a_skill_grid_that_runs_on_repeats_its_heads():
    pages = pages_of(party_pdf([samples.with_own_skills(8)], paper="letter"))
    assert re.match("(Skills|Combat styles) Ysolde", pages[2])


def test_a_party_in_play_is_printed_once_as_it_was(party, runner, bjorn, new_queue, monkeypatch):
    monkeypatch.setattr(paper, "pdf_queue", queue := new_queue(room=1))
    with stalled(queue):
        page = progress_page(runner, party)
        Character.objects.update(name="Renamed")
        write(bjorn, Award(xp=1))
        monkeypatch.setattr(printing, "party_document", None)
        page = polled(page)
        assert page.text_of("#progress") == "Making the PDF…"
    assert "Bjorn" in text_of(runner.get(download_of(finished(page))).content)


def test_a_ticket_fetches_no_other_partys_pdf(party, runner, bjorn, gm):
    address = download_of(finished(progress_page(runner, party)))
    other = found_party(Intent(gm), "Others", "Greta")
    assert "Bjorn" not in text_of(runner.get(address.replace(party.pk, other.pk)).content)


def test_trouble_stays_until_the_gm_tries_again(party, runner, bjorn, new_queue, monkeypatch):
    monkeypatch.setattr(paper, "pdf_queue", new_queue(room=0))
    page = progress_page(runner, party)
    assert ("Many sheets" in page.text, page.html.select("progress")) == (True, [])
    monkeypatch.setattr(paper, "pdf_queue", new_queue())
    assert "It is ready" in finished(page.follow("Try again")).text


def test_no_sheet_waits_for_a_large_party(party, runner, player, bjorn, new_queue, monkeypatch):
    for _ in range(6):
        newcomer(party)
    monkeypatch.setattr(paper, "long_pdf_queue", queue := new_queue(room=1))
    with stalled(queue):
        page = progress_page(runner, party)
        assert player.get(f"/characters/{bjorn.pk}/sheet.pdf").content.startswith(b"%PDF-")
        assert polled(page).text_of("#progress") == "Making the PDF…"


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
