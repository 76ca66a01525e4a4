"""An encounter's odds sharpen in an open page, and leave alone what the GM is typing."""

import pytest
from playwright.sync_api import expect

from characters.engine.simulation.odds import Odds
from characters.simulating.questions import Forecast
from characters.views.encounters import odds
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.slow


def test_the_odds_arrive_under_an_open_form(visit, party, gm, bjorn, monkeypatch):
    forecasts = [Forecast()]
    monkeypatch.setattr(odds, "odds_so_far", lambda *_: forecasts[-1])
    runner = visit(gm, PHONE)
    page = runner.page
    page.goto(f"/parties/{party.pk}/encounters/")
    runner.type("Prepare an encounter", "Wolves")
    runner.press("Create")
    made = party.encounters.get()
    expect(page).to_have_url(f"/parties/{party.pk}/encounters/{made.pk}/")
    runner.press("Add enemies")
    runner.press("Add Gray Wolf")
    runner.press("Gray Wolf: one more")
    expect(page.locator("#groups .figure")).to_have_text("2")
    runner.press("Change")
    runner.type("Notes", "They circle")
    forecasts.append(Forecast(Odds(500, 435, round_sum=1500), is_done=True))
    expect(page.locator("#verdict")).to_contain_text("Won 87 times in 100")
    expect(page.locator("#odds progress")).to_have_count(0)
    expect(page.get_by_label("Notes", exact=True)).to_be_focused()
    runner.press("Save")
    expect(page.locator("#plans")).to_contain_text("They circle")
    runner.check("encounter")
    runner.press("Start the fight")
    expect(page).to_have_url(f"/parties/{party.pk}/table/")
