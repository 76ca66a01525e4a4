from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from characters.forms.uploads import PortraitForm
from characters.queries.keepsakes import portrait_of
from tests.cast import client_of
from tests.files.samples import picture
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


@pytest.fixture
def panel(player, bjorn):
    return lambda: open_page(player, reverse("portrait", args=[bjorn.pk]))


@pytest.fixture
def sheet(panel):
    """The page to which sending a portrait leads."""
    return panel().press("Save", picture=SimpleUploadedFile("me.png", picture((1280, 1920))))


def test_a_portrait_is_made_small_and_shown_in_the_nameplate_and_at_home(sheet, player):
    address = sheet.html.select_one(".nameplate img")["src"]
    assert open_page(player, "/").html.select_one(".card img")["src"] == address
    response = player.get(address)
    assert Image.open(BytesIO(response.content)).size == (320, 320)
    assert response["Content-Type"] == "image/jpeg"


@pytest.mark.parametrize(("https", "rule"), [(True, "no-store"), (False, "max-age=43200")])
def test_a_portrait_is_cached_only_where_no_worker_keeps_it(sheet, player, settings, https, rule):
    settings.HTTPS = https
    response = player.get(sheet.html.select_one(".nameplate img")["src"])
    assert set(response["Cache-Control"].split(", ")) == {"private", rule}
    assert "Cookie" in response["Vary"]


def test_a_stranger_cannot_see_the_picture(sheet, stranger):
    assert client_of(stranger).get(sheet.html.select_one("img")["src"]).status_code == 404


def test_a_replaced_portrait_leaves_its_address(sheet, panel, player):
    new = panel().press("Replace", picture=SimpleUploadedFile("new.png", picture(color="navy")))
    addresses = [page.html.select_one(".nameplate img")["src"] for page in (sheet, new)]
    assert [player.get(address).status_code for address in addresses] == [404, 200]


@pytest.mark.parametrize(
    ("data", "error"),
    [(b"<svg/>", "not a JPEG"), (b"", "empty"), (picture()[:-40], "damaged"), (None, "Choose")],
)
def test_a_bad_picture_is_refused_and_the_old_one_stays(sheet, panel, bjorn, data, error):
    kept = portrait_of(bjorn)
    page = panel().press("Replace", picture="" if data is None else SimpleUploadedFile("a", data))
    assert page.status == 422
    assert error in page.text_of(".error, .bad")
    assert portrait_of(bjorn) == kept


def test_a_picture_past_the_limit_is_refused_unread():
    form = PortraitForm({}, {"picture": SimpleUploadedFile("a.png", bytes(20_000_001))})
    assert form.errors["picture"] == ["The file is larger than 20 MB."]


def test_a_removed_portrait_can_be_put_back(sheet, panel):
    without = panel().press("Remove")
    assert not without.html.select("img")
    assert without.follow("Undo").press("Put it back").html.select(".nameplate img")
