"""Portrait, journal, bin and files, as a player uses them."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from characters.engine.entries import Award
from characters.files.eda.text import as_markdown
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from tests import cast
from tests.browser.visitor import DESKTOP, PHONE
from tests.files.samples import archive_of, file_of, picture


@pytest.fixture(params=[(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"])
def screen(request):
    return dict(zip(("viewport", "color_scheme"), request.param, strict=True))


def choose(player, label, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    player.top.get_by_label(label, exact=True).set_input_files(file)


def at_bjorns(visit, tab, **options):
    bjorn = cast.stored(cast.guest(), cast.case("bjorn"))
    player = visit(bjorn.owner, **options)
    player.page.goto(f"/characters/{bjorn.pk}/{tab}/")
    return player


def test_a_character_gets_a_face_and_goes_to_the_bin_and_back(visit, screen):
    player = at_bjorns(visit, "more", **screen)
    player.press("Portrait")
    choose(player, "Picture", "bjorn.png", picture((600, 900)))
    player.press("Save the portrait")
    expect(player.page.locator(".nameplate img")).to_have_js_property("naturalHeight", 320)
    player.check("more")
    player.press("Portrait")
    player.check("portrait")
    player.page.keyboard.press("Escape")
    player.press("Move to the bin")
    player.press("Bin (1)")
    player.check("bin")
    player.press("Restore Bjorn")
    player.press("‹ Your characters")
    player.check("home-with-portrait")
    player.press("Copy, export or put away Bjorn")
    player.check("keep")
    player.press("Retire", exact=True)
    player.press("Retired (1)")
    player.check("retired")


def test_the_journal_is_dated_by_the_players_clock_and_keeps_unsent_text(visit, screen):
    player = at_bjorns(visit, "journal", timezone_id="America/Vancouver", **screen)
    player.page.clock.set_fixed_time(datetime(2031, 3, 5, 4, tzinfo=UTC))
    player.page.reload()
    player.type("Title", "The ice moved")
    player.type("What happened", "We crossed at dusk.\n\nMaren owes the ferryman a song.")
    player.press("Add to the journal")
    player.sees("4 March 2031")
    expect(player.page.get_by_label("What happened")).to_have_value("")
    player.type("What happened", "Half a thought")
    player.press("Edit", exact=False)
    player.check("jotting")
    player.press("Delete")
    player.press("Undo")
    player.press("Put it back")
    player.sees("We crossed at dusk")
    expect(player.page.locator("#new-jotting textarea")).to_have_value("Half a thought")
    player.check("journal")


def test_a_gms_award_leaves_typing_in_the_journal_alone(visit, party, gm, bjorn):
    player = visit(bjorn.owner)
    player.page.goto(f"/characters/{bjorn.pk}/journal/")
    player.type("What happened", "The ferryman lied")
    record_entries(bjorn, Intent(gm), [Award(xp=7)])
    player.sees("7 unspent XP")
    player.page.keyboard.type(" to us.")
    player.press("Add to the journal")
    expect(player.page.locator(".jotting p")).to_have_text("The ferryman lied to us.")


def test_the_copy_button_puts_the_markdown_on_the_clipboard(visit):
    player = at_bjorns(visit, "more", permissions=["clipboard-read"])
    player.press("Copy as text")
    player.press("Copy")
    player.check("markdown")
    copied = player.page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == as_markdown(cast.case("bjorn").sheet).strip()


def test_a_downloaded_file_comes_in_on_another_device(visit, screen):
    player = at_bjorns(visit, "more", **screen)
    player.press("Export")
    player.check("export")
    with player.page.expect_download() as download:
        player.press("Download the file")
    other = visit(**screen)
    other.page.goto("/")
    other.press("Import a character")
    choose(other, "File", "broken.json", file_of(linage="a"))
    other.press("Look inside")
    other.sees('Did you mean "lineage"?')
    other.check("import")
    files = {"b.json": download.value.path().read_bytes(), "cut.json": file_of()[:200]}
    files["x.json"] = file_of("refused-pyramid", name="Hasty")
    choose(other, "File", "party.zip", archive_of(*files.items()))
    other.press("Look inside")
    other.check("import-preview")
    other.press("Import those ticked")
    other.sees("Imported 2 characters")


def test_a_picture_past_the_limit_is_refused_before_it_is_sent(visit):
    player = at_bjorns(visit, "portrait")
    choose(player, "Picture", "huge.png", bytes(20_000_001))
    field = player.page.get_by_label("Picture")
    expect(field).to_have_js_property("validationMessage", "The file is larger than 20 MB.")
