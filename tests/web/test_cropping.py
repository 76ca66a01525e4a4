"""A portrait's crop is the same wherever it shows, and goes wherever the character goes."""

import json
from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from characters.engine.crop import Crop
from characters.files.errors import Unreadable
from characters.files.portraits import data_url
from characters.games import GAMES, read_any
from characters.models import Character
from characters.operations.acting import Intent
from characters.operations.portraits import set_portrait
from characters.operations.sharing import share
from characters.queries.keepsakes import portrait_and_crop
from tests.cast import BOOK
from tests.files.pictures import QUARTERS, color_at, quartered, saved
from tests.files.samples import file_of, picture, read
from tests.marrow.cast import wren
from tests.servers import ROOT
from tests.web.forms import open_page

pytestmark = pytest.mark.slow

BOTTOM_RIGHT = {"x": 100, "y": 100, "zoom": 200}


@pytest.fixture(params=["eda", "marrow"])
def character(request, owner, bjorn):
    character = bjorn if request.param == "eda" else wren(owner)
    set_portrait(character, Intent(owner), saved(quartered()))
    return character


@pytest.fixture
def panel(player, character):
    return lambda: open_page(player, reverse("portrait", args=[character.pk]))


def crop_of(character):
    return portrait_and_crop(character)[1]


def test_the_sheet_the_card_the_share_link_and_paper_show_one_square(
    panel, player, owner, character
):
    sheet = panel().press("Save the crop", **BOTTOM_RIGHT)
    share(character, Intent(owner))
    link = reverse("shared", args=[character.share_link.secret])
    pages = (sheet, open_page(player, "/"), open_page(player, link))
    (square,) = {player.get(page.html.select_one("img.face")["src"]).content for page in pages}
    assert color_at(square, 0.1, 0.1) == pytest.approx(QUARTERS[3], abs=6)

    pdf = player.get(reverse("pdf", args=[character.pk])).getvalue()
    (printed,) = PdfReader(BytesIO(pdf)).pages[0].images
    assert printed.image.size == (40, 40)
    assert printed.image.getpixel((4, 4)) == pytest.approx(QUARTERS[3], abs=6)
    assert read_any(pdf, BOOK).portrait_crop == Crop(**BOTTOM_RIGHT)


def test_a_file_and_a_copy_keep_the_whole_picture_and_its_crop(panel, player, owner, character):
    panel().press("Save the crop", **BOTTOM_RIGHT)
    file = player.get(reverse("character_file", args=[character.pk])).getvalue()
    assert json.loads(file)["portrait_crop"] == BOTTOM_RIGHT
    imported = GAMES[character.game].store(Intent(owner), read_any(file, BOOK))
    player.post(reverse("copy", args=[character.pk]), {"once": "1"})
    copy = Character.objects.get(name__endswith="(copy)")
    assert portrait_and_crop(imported) == portrait_and_crop(copy) == portrait_and_crop(character)


def test_a_crop_can_be_changed_and_each_has_an_address_of_its_own(panel, character):
    first = panel().press("Save the crop", **BOTTOM_RIGHT)
    second = panel().press("Save the crop", x=0)
    assert crop_of(character) == Crop(x=0, y=100, zoom=200)
    assert first.html.select_one("img.face")["src"] != second.html.select_one("img.face")["src"]


def test_a_portrait_put_back_has_its_crop_and_a_new_one_has_the_default(panel, owner, character):
    panel().press("Save the crop", **BOTTOM_RIGHT)
    panel().press("Remove").follow("Undo").press("Put it back")
    assert crop_of(character) == Crop(**BOTTOM_RIGHT)
    set_portrait(character, Intent(owner), picture())
    assert crop_of(character) == Crop()


def test_a_crop_chosen_on_a_picture_that_was_replaced_is_refused(panel, owner, character):
    stale = panel()
    set_portrait(character, Intent(owner), picture())
    assert "changed elsewhere" in stale.press("Save the crop", **BOTTOM_RIGHT).text
    assert crop_of(character) == Crop()


@pytest.mark.parametrize("wrong", [{"zoom": 99}, {"zoom": 401}, {"x": -1}, {"y": "top"}])
def test_a_crop_outside_the_picture_is_refused_in_a_form_and_in_a_file(panel, character, wrong):
    assert panel().press("Save the crop", **wrong).status == 422
    assert crop_of(character) == Crop()
    with pytest.raises(Unreadable, match=f"At portrait_crop.{next(iter(wrong))}"):
        read(file_of(portrait_crop=wrong))


def test_a_released_files_portrait_comes_unchanged_with_the_default_crop():
    file = (ROOT / "tests/saved/1/eda.json").read_bytes()
    dossier = read(file)
    assert data_url(dossier.portrait) == json.loads(file)["portrait"]
    assert dossier.portrait_crop == Crop(x=50, y=0, zoom=100)
