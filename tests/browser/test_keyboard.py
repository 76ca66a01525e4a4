"""By keyboard, the focus stays in sight, and what is wanted most is a few keys away."""

import pytest
from playwright.sync_api import expect

from characters.engine.combat.commands import MakeAttack
from characters.engine.table import rounds
from characters.operations.acting import Intent
from characters.operations.drafts import start_draft
from characters.operations.table import run_gm_command
from tests.browser.visitor import PHONE
from tests.table.running import Gm

IS_CLEAR_OF_THE_DOCK = """() => document.activeElement.closest("#dock")
  || document.activeElement.getBoundingClientRect().bottom <= dock.getBoundingClientRect().top"""


def press_access_key(page, letter):
    """Playwright's own Alt sends no letter with it, as a keyboard does."""
    keys = {"type": "keyDown", "modifiers": 1, "text": letter, "unmodifiedText": letter}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", keys)


@pytest.fixture
def greta(party, gm):
    greta = Gm(party, gm)
    greta.wolves(2)
    greta.call(rounds.start)
    return greta


def test_one_key_leads_to_the_next_step(visit, owner):
    page = visit(owner).page
    page.goto(f"/characters/{start_draft(Intent(owner), 'a').pk}/create/body/")
    press_access_key(page, "n")
    expect(page.get_by_role("heading", name="Heritage", level=1)).to_be_focused()


def test_the_dock_is_near_and_covers_no_focus_however_tall(visit, greta, gm, owner, bjorn):
    run_gm_command(greta.party, Intent(gm), MakeAttack(who="1", at=(bjorn.pk,), dice=(48,)))
    page = visit(owner, PHONE).page
    page.goto(f"/characters/{bjorn.pk}/play/")
    press_access_key(page, "s")
    expect(page.locator("#content")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#dock :focus")).to_have_count(1)
    for _ in range(25):
        page.keyboard.press("Tab")
        page.wait_for_function(IS_CLEAR_OF_THE_DOCK)


def test_the_focus_stays_near_a_control_that_another_device_removes(visit, greta, owner, bjorn):
    page = visit(owner).page
    page.goto(f"/characters/{bjorn.pk}/play/")
    page.get_by_role("link", name="Options for initiative").press("Enter")
    expect(page.locator("#throw")).to_be_focused()
    greta.call(rounds.end)
    expect(page.locator("#initiative")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("#dock")).to_be_focused()
