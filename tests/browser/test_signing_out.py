"""Signing out leaves nothing private on the device."""

from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from characters.operations.acting import Intent
from characters.operations.portraits import set_portrait
from tests.browser.keeping_copies import wait_for_copies, wait_until_kept
from tests.browser.visitor import PHONE

IS_CACHED = """(address) => fetch(address, { cache: "only-if-cached", mode: "same-origin" })
  .then((reply) => reply.ok, () => false)"""


def test_signing_out_takes_portraits_copies_and_unsent_text(visit, network, owner, bjorn):
    picture = BytesIO()
    Image.new("RGB", (80, 80), "teal").save(picture, "PNG")
    set_portrait(bjorn, Intent(owner), picture.getvalue())
    player = visit(owner, PHONE, service_workers="allow")
    page = player.page
    page.goto(f"{network.url}/characters/{bjorn.pk}/journal/")
    portrait = page.locator("img.face").get_attribute("src")
    page.evaluate("(address) => fetch(address).then((reply) => reply.blob())", portrait)
    assert page.evaluate(IS_CACHED, portrait)
    wait_for_copies(page)
    page.reload()
    wait_until_kept(page, lambda kept: portrait in kept)

    network.loses = lambda method, path: (
        "request" if method == "POST" and "journal" in path else None
    )
    player.type("What happened", "A secret that waits.")
    page.get_by_role("button", name="Add to the journal").click()
    expect(page.get_by_label("What happened", exact=True)).to_have_value("")
    player.type("What happened", "A secret that is unsaved.")
    assert page.evaluate("JSON.stringify(localStorage)").count("secret") == 2

    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(network.url + reverse("sign_out"))
    for box in page.locator("main [type=checkbox]").all():
        box.check()
    page.locator("main form button").first.click()
    player.sees("You are signed out.")
    wait_until_kept(page, lambda kept: not kept)
    assert page.evaluate("JSON.stringify(localStorage)") == "{}"
    assert not page.evaluate(IS_CACHED, portrait)


@pytest.mark.parametrize("polls", [True, False])
def test_an_open_page_drops_its_copies_when_signed_out_from_elsewhere(
    visit, owner, bjorn, request, polls
):
    if polls:
        request.getfixturevalue("party")
    page = visit(owner, PHONE, service_workers="allow").page
    page.goto(f"/characters/{bjorn.pk}/play/")
    wait_for_copies(page)
    owner.sessions.all().delete()
    if not polls:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_until_kept(page, lambda kept: not kept)
