"""An encounter's odds sharpen in an open page, and lead to a count that one tap takes."""

import pytest
from playwright.sync_api import expect

from characters.engine.encounters.groups import Group
from characters.operations.acting import Intent
from characters.operations.parties import encounters
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.slow


def test_the_odds_arrive_under_an_open_form_and_a_count_is_taken(visit, party, gm, bjorn):
    made = encounters.prepare(party, Intent(gm), "Wolves")
    encounters.add_group(party, Intent(gm), made.pk, Group(id="a", creature="gray-wolf", count=9))
    runner = visit(gm, PHONE)
    page = runner.page
    page.goto(f"/parties/{party.pk}/encounters/{made.pk}/")
    page.get_by_role("link", name="Change").click()
    runner.type("Notes", "They circle")
    expect(page.locator("#odds progress")).to_have_count(0, timeout=120_000)
    expect(page.get_by_label("Notes")).to_be_focused()
    runner.press("Save")
    expect(page.locator("#plans")).to_contain_text("They circle")
    expect(page.locator("#verdict")).to_contain_text("Deadly")
    runner.press("Gray Wolf: how many?")
    button = page.locator("#suggested button").first
    button.click(timeout=120_000)
    runner.settle()
    expect(page.locator("#groups .figure")).to_have_text(button.get_attribute("value"))
    runner.check("encounter")
