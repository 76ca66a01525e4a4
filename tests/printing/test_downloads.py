import pytest
from django.test import Client
from django.urls import reverse

from characters.files.reading import read_character
from tests import cast
from tests.printing.reading import pages_of
from tests.web.forms import open_page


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
    assert player.get(page.html.select_one(".proof img")["src"])["Content-Type"] == "image/jpeg"


def test_a_blank_sheet_needs_no_character(book):
    assert len(pages_of(Client().get(reverse("blank_pdf")).content)) == 2
