import threading
from dataclasses import replace
from datetime import date

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters import access
from characters.engine.choices import Persona
from characters.engine.entries import Award
from characters.engine.journal import JournalText
from characters.files.attachments import attached_file
from characters.files.eda.reading import read_character
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.journal import add_journal_entry
from characters.printing.binding import build_document
from characters.printing.options import Options
from characters.printing.press import pdf_queue
from characters.views import paper
from characters.views.printing import sheet_document
from rules.models import Pack, Talent
from tests import cast
from tests.printing import samples
from tests.printing.reading import opened, pages_of, text_of
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


def download(client, character, **query):
    return client.get(reverse("pdf", args=[character.pk]), query)


def test_the_download_is_a_two_page_backup_named_for_the_character(player, bjorn):
    response = open_page(player, reverse("sheet", args=[bjorn.pk])).follow("Download PDF").response
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == 'attachment; filename="Bjorn.pdf"'
    assert len(pages_of(response.content)) == 2
    assert read_character(response.content, cast.BOOK).record.sheet == cast.case("bjorn").sheet


@pytest.mark.parametrize("route", ["print", "print_preview", "pdf"])
def test_a_stranger_gets_nothing(route, bjorn, stranger):
    assert cast.client_of(stranger).get(reverse(route, args=[bjorn.pk])).status_code == 404


def test_the_preview_is_a_picture(player, bjorn):
    page = open_page(player, reverse("print", args=[bjorn.pk]), paper="letter", cards="on")
    assert "also a backup" in page.text
    assert (
        player.get(page.html.select_one(".pdf-preview img")["src"])["Content-Type"] == "image/jpeg"
    )


def test_a_blank_sheet_needs_no_character(book):
    assert len(pages_of(Client().get(reverse("blank_pdf")).content)) == 2


def test_the_journal_goes_in_only_when_ticked(player, owner, bjorn):
    add_journal_entry(
        bjorn, Intent(owner), JournalText(date=date(2026, 3, 1), text="I lied to the jarl.")
    )
    for query, inside in [({}, False), ({"journal": "on"}, True), ({"journal": "0"}, False)]:
        assert (b"I lied" in attached_file(download(player, bjorn, **query).content)) is inside


def test_the_gms_copy_has_no_file_though_the_owners_was_just_made(player, gm, party, bjorn):
    own = download(player, bjorn, journal="on").content
    assert opened(own).attachments
    assert "import this PDF" in text_of(own)
    theirs = download(cast.client_of(gm), bjorn, journal="on").content
    assert not opened(theirs).attachments
    assert "Bjorn" in text_of(theirs)
    assert "import this PDF" not in text_of(theirs)
    page = open_page(cast.client_of(gm), reverse("print", args=[bjorn.pk]))
    assert "backup" not in page.text


def test_a_changed_character_or_rule_gets_a_new_pdf(player, owner, bjorn):
    assert "UNSPENT XP 0" in text_of(download(player, bjorn).content)
    record_entries(bjorn, Intent(owner), [Award(xp=23)])
    assert "UNSPENT XP 23" in text_of(download(player, bjorn).content)
    Talent.objects.filter(slug="tribal-ferocity").update(name="Clan Fury")
    Pack.objects.update(revision="renamed")
    assert "Clan Fury" in text_of(download(player, bjorn).content)


@pytest.mark.parametrize(
    ("name", "disposition"),
    [
        ('../"a"\r\nb', 'filename="a-b.pdf"'),
        ("???", 'filename="character.pdf"'),
        ("Ёж", "filename*=utf-8''%D0%81%D0%B6.pdf"),
    ],
)
def test_any_name_gives_a_usable_file_name(name, disposition, rf, db):
    response = paper.send_pdf(rf.get("/"), build_document("", [], Options()), name)
    assert response["Content-Disposition"] == f"attachment; {disposition}"


def test_the_paper_chosen_last_is_the_next_downloads(player, bjorn):
    player.get(reverse("print", args=[bjorn.pk]), {"paper": " Letter"})
    assert opened(download(player, bjorn).content).pages[0].mediabox.width == 612
    assert download(player, bjorn, paper="vellum").status_code == 400


def test_what_is_ticked_is_what_any_download_button_gives(player, owner, bjorn):
    add_journal_entry(
        bjorn, Intent(owner), JournalText(date=date(2026, 3, 1), text="I lied to the jarl.")
    )
    address = reverse("print", args=[bjorn.pk])
    page = open_page(player, address, paper="a4", cards="on", ink_saving="on", journal="on")
    assert page.text.count("Download") == 1
    pdf = open_page(player, reverse("sheet", args=[bjorn.pk])).follow("Download PDF").response
    assert pdf.content == download(player, bjorn, cards="on", ink_saving="on").content
    assert "Cards to cut out" in text_of(pdf.content)
    assert b"I lied" not in attached_file(pdf.content)
    ticked = open_page(player, address).html.select("#print-options [type=checkbox][checked]")
    assert [box["name"] for box in ticked] == ["ink_saving", "cards"]


def test_an_address_with_options_means_just_those_and_unticking_is_remembered(player, bjorn):
    address = reverse("print", args=[bjorn.pk])
    player.get(address, {"paper": "a4", "cards": "on"})
    assert len(pages_of(download(player, bjorn, paper="a4").content)) == 2
    player.get(address, {"paper": "a4"})
    assert len(pages_of(download(player, bjorn).content)) == 2


def test_a_draft_prints_from_its_review_and_only_its_owner_has_that_page(player, owner, stranger):
    draft = cast.stored(owner, replace(cast.case("bjorn"), persona=Persona()), as_draft=True)
    page = open_page(player, reverse("review", args=[draft.pk])).follow("Print this draft")
    pdf = player.get(page.html.find("button", string="Download PDF")["formaction"]).content
    assert "This character is not finished" in text_of(pdf)
    assert cast.client_of(stranger).get(reverse("print", args=[draft.pk])).status_code == 404


def wait_for_timers():
    for thread in threading.enumerate():
        if thread.name == "pdf-ahead":
            thread.join()


def test_a_pdf_begun_later_has_the_dates_of_the_request(
    transactional_db, bjorn, settings, rf, monkeypatch
):
    settings.PRINT_AHEAD, zones, request = True, [], rf.post("/")
    request.user = bjorn.owner
    monkeypatch.setattr(paper, "warm", lambda _, zone: zones.append(zone))
    with timezone.override("Pacific/Auckland"):
        paper.warm_later(request, bjorn.pk, lambda *_: timezone.get_current_timezone_name())
    wait_for_timers()
    assert zones == ["Pacific/Auckland"]


@pytest.mark.parametrize("moment", ["finishing", "opening the print page"])
def test_the_pdf_is_begun_before_it_is_asked_for(
    transactional_db, moment, player, owner, settings, rf
):
    settings.PRINT_AHEAD = True
    record = samples.changed(cast.case("bjorn"), name=moment)
    character = cast.stored(owner, record, as_draft=moment == "finishing")
    if character.is_draft:
        open_page(player, reverse("review", args=[character.pk])).press("Finish")
        wait_for_timers()
    else:
        player.get(reverse("print", args=[character.pk]))
    request = rf.get("/")
    request.user = owner
    assert pdf_queue.has(sheet_document(request, access.character_read(request, character.pk)).job)


def test_a_full_queue_says_to_try_again(player, bjorn, new_queue, monkeypatch):
    monkeypatch.setattr(paper, "pdf_queue", new_queue(room=0))
    page = open_page(player, reverse("pdf", args=[bjorn.pk]))
    assert (page.status, page.response["Retry-After"]) == (503, "5")
    assert "Try again in a moment" in page.text
    assert "no-preview" in player.get(reverse("print_preview", args=[bjorn.pk])).url


def test_without_pango_the_browser_gets_the_sheet_and_the_host_the_line(
    player, bjorn, new_queue, no_pango, monkeypatch, caplog
):
    monkeypatch.setattr(paper, "pdf_queue", new_queue())
    page = open_page(player, reverse("pdf", args=[bjorn.pk]))
    assert "Print this page from your browser" in page.text
    assert "Hand Axe" in page.text
    assert "img-src 'self' data:" in page.response["Content-Security-Policy"]
    assert "needs the Pango library. Install it with: " in caplog.text
