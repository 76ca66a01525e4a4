from datetime import date
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from characters.models import JournalEntry, ShareLink
from characters.operations import shelving
from characters.operations.acting import Intent
from characters.operations.portraits import set_portrait
from tests import cast
from tests.accounts.ways import link_on
from tests.printing.reading import opened, text_of
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


@pytest.fixture
def share_page(player, bjorn):
    return open_page(player, reverse("more", args=[bjorn.pk])).follow("Share")


@pytest.fixture
def link(share_page):
    return link_on(share_page.press("Turn the link on"))


def test_it_is_off_until_turned_on(share_page):
    assert "The link is off" in share_page.text
    assert not ShareLink.objects.exists()


def test_only_the_owner_can_see_or_change_it(gm, party, stranger, bjorn):
    address = reverse("share", args=[bjorn.pk])
    for client in map(cast.client_of, (gm, stranger)):
        assert client.get(address).status_code == 404
        assert client.post(address, {"on": "", "once": "1"}).status_code == 404


def test_anyone_with_it_reads_the_sheet_and_all_that_it_links_to(device, link, bjorn):
    page = open_page(device, link)
    assert page.text_of("h1") == "Bjorn"
    assert not page.html.select("main form")
    assert bjorn.pk not in str(page.html)
    inner = {a["href"] for a in page.html.select("main a[data-panel]")}
    assert len(inner) > 30
    for address in inner:
        panel = open_page(device, address)
        assert panel.status == 200
        assert [a["href"] for a in panel.html.select("main a:not([data-term])")] == [link]
    assert device.post(link).status_code == 405


def test_its_pdf_carries_neither_file_nor_journal_even_for_the_owner(player, link, bjorn):
    JournalEntry.objects.create(character=bjorn, place=0, date=date(2026, 1, 1), text="I lied")
    page = open_page(player, link)
    address = page.html.select_one(".nameplate a")["href"]
    pdf = player.get(address, {"journal": "on", "history": "on"}).content
    assert "Bjorn" in text_of(pdf)
    assert "I lied" not in page.text + text_of(pdf)
    assert not opened(pdf).attachments
    assert len(opened(pdf).pages) == 2


def test_the_portrait_comes_through_the_link(device, link, owner, bjorn):
    picture = BytesIO()
    Image.new("RGB", (64, 64)).save(picture, "PNG")
    set_portrait(bjorn, Intent(owner), picture.getvalue())
    response = device.get(open_page(device, link).html.select_one("img.face")["src"])
    assert response["Content-Type"] == "image/jpeg"
    assert "no-store" in response["Cache-Control"]


def test_once_turned_off_a_link_never_works_again(player, device, share_page):
    turn_on = share_page.form("Turn the link on")
    on = send(player, *turn_on)
    off = on.press("Turn the link off")
    send(player, *turn_on)
    assert not ShareLink.objects.exists()
    assert link_on(off.press("Turn the link on")) != link_on(on)
    for part in ("", "sheet.pdf", "portrait.jpg", "explain/hp/", "gear/memento/"):
        assert device.get(link_on(on) + part).status_code == 404


def test_it_shows_nothing_from_the_bin(device, link, owner, bjorn):
    shelving.move_to_bin(bjorn, Intent(owner))
    assert device.get(link).status_code == 404
    shelving.restore(bjorn, Intent(owner))
    assert device.get(link).status_code == 200
