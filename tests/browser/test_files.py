"""Files that are too large to send, and downloads in the app on an iPhone's home screen."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

# Chromium stands in for the iPhone, whose share sheet is noted here.
INSTALLED = """navigator.standalone = true;
navigator.canShare = () => %s;
navigator.share = async ({ files: [file] }) => {
  window.shared = [file.name, await file.text()];
};"""


def test_every_upload_form_tells_its_limit_and_sends_nothing_past_it(
    visit, network, gm, party, owner, bjorn, tmp_path
):
    with (huge := tmp_path / "huge.zip").open("wb") as file:
        file.truncate(101_000_000)
    forms = [
        (owner, reverse("import"), "100 MB"),
        (owner, reverse("portrait", args=[bjorn.pk]), "20 MB"),
        (gm, reverse("pack_import", args=[party.pk]), "20 MB"),
    ]
    for user, path, limit in forms:
        player = visit(user, PHONE)
        player.page.goto(network.url + path)
        player.sees(f"Up to {limit}.")
        field = player.page.locator("[type=file]")
        field.set_input_files(huge)
        player.page.locator("form:has([type=file]) button").first.click()
        expect(field).to_have_js_property("validationMessage", f"The file is larger than {limit}.")
    assert [path for method, path, _ in network.log if method == "POST"] == []


@pytest.fixture
def iphone(visit, owner):
    def open_app(address, can_share=True):
        player = visit(owner, PHONE)
        player.page.add_init_script(INSTALLED % json.dumps(can_share))
        player.page.goto(address, wait_until="networkidle")
        return player

    return open_app


@pytest.mark.parametrize("tab", ["", "print/"])
def test_an_installed_iphone_app_shares_a_pdf_and_stays_on_its_page(iphone, bjorn, tab):
    player = iphone(f"/characters/{bjorn.pk}/{tab}")
    page, address = player.page, player.page.url
    player.press("Download PDF")
    expect(page.get_by_text("Bjorn.pdf is ready.")).to_be_visible(timeout=120_000)
    player.check("iphone-download")
    page.get_by_role("button", name="Save, print or share").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    name, content = page.evaluate("shared")
    assert (name, content[:4], page.url) == ("Bjorn.pdf", "%PDF", address)


def test_without_a_share_sheet_the_file_is_saved_and_a_failure_is_told(iphone, network, bjorn):
    player = iphone(f"{network.url}/characters/{bjorn.pk}/export/", can_share=False)
    page = player.page
    network.cut()
    player.press("Download the file")
    player.sees("The file did not come.")
    page.get_by_role("button", name="Close").click()
    network.mend()
    player.press("Download the file")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save", exact=True).click()
    assert json.loads(download.value.path().read_text())["name"] == "Bjorn"
