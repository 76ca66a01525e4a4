"""A character is brought up to date from a PDF, a file, an archive and the form."""

import pytest
from playwright.sync_api import expect

from characters.engine.entries import Coin
from tests.browser.test_keeping import choose
from tests.files.samples import archive_of, file_of
from tests.marrow.cast import wren
from tests.printing.test_after_a_night import FIRST_RELEASE, NIGHT, filled
from tests.web.doing import Tab
from tests.web.test_updating import AWARD, LEARN, exported

pytestmark = pytest.mark.slow


def bring(player, name, data):
    player.page.goto("/import/")
    choose(player, "File", name, data)
    player.press("Look inside")


def test_a_filled_in_pdf_is_corrected_taken_and_undone(visit, bjorn, viewport):
    player, tab = visit(bjorn.owner, viewport=viewport), Tab(bjorn)
    notes = "The ferryman lied.\nWe owe the miller two sacks of barley."
    typed = NIGHT | {"Current IP": "about 12", "Notes": notes}
    bring(player, "Bjorn.pdf", filled(FIRST_RELEASE.read_bytes(), typed))
    player.sees("Type a whole number")
    player.check("update-pdf")
    player.page.get_by_role("textbox", name="Current IP").fill("12")
    player.sees("→ 12.")
    expect(player.page.get_by_role("checkbox", name="Current IP")).to_be_checked()
    player.page.locator("#preview").get_by_text("IP now").wait_for()
    player.press("Update Bjorn")
    player.sees("Updated Bjorn")
    assert (tab.sheet.vitals.hp, tab.sheet.vitals.ip) == (48, 12)
    player.page.locator("#messages").get_by_role("link", name="Undo").click()
    player.page.locator("#panel[open]").wait_for()
    player.check("update-undo")
    player.press("Undo")
    player.sees("The update is undone")
    assert tab.sheet.vitals.hp == 65


def test_the_pages_of_an_update_are_sound(visit, bjorn, viewport):
    player, marrow = visit(bjorn.owner, viewport=viewport), wren(bjorn.owner)
    file = exported(bjorn, AWARD, LEARN, state={"hp-lost": 9}, story="He came back changed.")
    other = exported(marrow, state={"hp-lost": 3}, talents=["tactics"])
    bring(
        player,
        "all.zip",
        archive_of(("b.json", file), ("w.json", other), ("m.json", file_of("maren"))),
    )
    player.check("update-archive")
    Tab(bjorn).has(Coin(copper=300))
    bring(player, "Bjorn.eda.json", file)
    player.check("update-diverged")
    bring(player, "Wren.marrow.json", other)
    player.check("update-marrow")
    player.page.goto(f"/characters/{bjorn.pk}/do/night/")
    player.type("New injuries and diseases", "leg wound")
    player.sees("Leg Wound (")
    player.check("night")
