"""A player with many characters imports them, and finds one."""

from playwright.sync_api import expect

from characters.queries.listing import PAGE_SIZE
from tests.files.samples import archive_of, file_of


def test_a_large_archive_comes_in_by_itself_and_can_be_searched(visit, viewport, monkeypatch):
    monkeypatch.setattr("characters.files.importing.ARCHIVE_SECONDS_AT_ONCE", 0)
    names = ["Åsa", *(f"Guard {n}" for n in range(PAGE_SIZE))]
    data = archive_of(*((f"{name}.eda.json", file_of(name=name)) for name in names))
    player = visit(viewport=viewport)
    player.page.goto("/import/")
    file = {"name": "all.zip", "mimeType": "application/zip", "buffer": data}
    player.page.locator("[type=file]").set_input_files(file)
    player.press("Look inside")
    player.check("import-large")
    player.top.get_by_role("button", name="Import those ticked").click()
    player.sees(f"Imported {len(names)} characters")
    player.check("character-list")
    player.page.get_by_label("Search by name or party").press_sequentially("asa")
    expect(player.page.locator("li h2.name a[href^='/characters/']")).to_have_text(["Åsa"])
    expect(player.page.get_by_label("Search by name or party")).to_be_focused()
