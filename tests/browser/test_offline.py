"""The installed app, in a browser that loses its connection."""

import pytest
from django.http import HttpResponse
from django.urls import reverse
from playwright.sync_api import Error, expect

from characters.views.play import tab
from tests.browser.visitor import PHONE

KEPT = """async () => {
  const all = { ignoreVary: true };
  const [name] = await caches.keys();
  const files = name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : [];
  const pages = files.filter((url) => !url.includes("/static/"));
  const texts = await Promise.all(pages.map(async (url) => (await caches.match(url, all))?.text()));
  return { files: files.join(" "), text: texts.join(" ") };
}"""


def wait_until_kept(page, holds):
    for _ in range(200):
        try:
            kept = page.evaluate(KEPT)
        except Error as error:
            # A read fails if the device is cleared in the middle of it, and so proves nothing.
            seen = f"could not be read: {error.message}"
        else:
            if holds(**kept):
                return
            seen = f"holds {kept['files'] or 'nothing'}"
        page.wait_for_timeout(100)
    pytest.fail(f"The device {seen}.")


def test_a_sheet_stays_readable_offline_until_signing_out(visit, owner, bjorn):
    player = visit(owner, PHONE, service_workers="allow")
    page = player.page
    page.goto(f"/characters/{bjorn.pk}/play/")
    last = page.request.get("/offline/copies.json").json()["addresses"][-1]
    wait_until_kept(page, lambda files, text: last in files)
    player.press("Bleeding")
    wait_until_kept(page, lambda files, text: "Bleeding" in text and files.count(bjorn.pk) == 1)

    page.context.set_offline(True)
    page.reload()
    player.sees("You are offline.")
    player.sees("Your Defense is 2 lower")
    expect(page.locator(".tile").first).to_have_css("border-top-style", "solid")
    expect(page.locator("form")).to_have_count(0)
    player.check("offline-sheet")
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.get_by_text("Offline copy")).to_be_in_viewport()
    page.goto("/")
    player.check("offline-list")
    player.press("Bjorn")
    player.sees("Hand Axe")

    page.context.set_offline(False)
    player.press("Try to connect")
    player.sees("Download PDF")
    page.goto(reverse("sign_out"))
    for box in page.locator("main [type=checkbox]").all():
        box.check()
    page.locator("main form button").first.click()
    page.wait_for_url("/")
    wait_until_kept(page, lambda files, text: not files)


@pytest.mark.parametrize("polls", [True, False])
def test_an_open_page_drops_its_copies_when_signed_out_from_elsewhere(
    visit, owner, bjorn, request, polls
):
    if polls:
        request.getfixturevalue("party")
    page = visit(owner, PHONE, service_workers="allow").page
    page.goto(f"/characters/{bjorn.pk}/play/")
    last = page.request.get("/offline/copies.json").json()["addresses"][-1]
    wait_until_kept(page, lambda files, text: last in files and "Bjorn" in text)
    owner.sessions.all().delete()
    if not polls:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_until_kept(page, lambda files, text: not files)


def test_a_copy_is_shown_when_a_proxy_answers_for_a_server_that_is_down(
    visit, owner, bjorn, monkeypatch
):
    player = visit(owner, PHONE, service_workers="allow")
    player.page.goto(f"/characters/{bjorn.pk}/play/")
    wait_until_kept(player.page, lambda files, text: "Hand Axe" in text)
    monkeypatch.setattr(tab, "render_tab", lambda *args, **context: HttpResponse(status=502))
    player.page.reload()
    player.sees("You are offline.")


def test_chromium_finds_the_app_installable(visit):
    page = visit(viewport=PHONE).page
    page.goto("/")
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Every context that a test opens is a private one.
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
