"""What the second release left in a browser's storage is taken up. These layouts never change."""

import json

from django.urls import reverse
from playwright.sync_api import expect

from tests.cast import reloaded


def test_a_stored_tap_is_sent_and_stored_prose_comes_back(visit, live_server, owner, bjorn):
    journal = reverse("journal", args=[bjorn.pk])
    tap = {
        "key": "1-2-3-4",
        "madeAt": 1798718400000,
        "address": f"/characters/{bjorn.pk}/play/tap/",
        "body": "tap=-hp",
        "page": f"{live_server.url}/characters/{bjorn.pk}/play/",
        "title": "Bjorn",
        "label": "HP: lose 1",
        "button": {"name": "tap", "value": "-hp"},
        "texts": [],
        "isTyping": False,
    }
    prose = [{"name": "text", "label": "Text", "text": "We crossed at dusk.", "original": ""}]
    stored = {
        f"eda-outbox {owner.pk} 1-2-3-4": tap,
        f"eda-unsaved {owner.pk} /characters/{bjorn.pk}/journal/": prose,
    }
    items = [{"name": name, "value": json.dumps(value)} for name, value in stored.items()]
    origins = [{"origin": live_server.url, "localStorage": items}]
    page = visit(owner, storage_state={"cookies": [], "origins": origins}).page
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.goto(journal)
    expect(page.locator("#page textarea[name=text]").first).to_have_value("We crossed at dusk.")
    assert reloaded(bjorn).sheet.vitals.hp == 64
