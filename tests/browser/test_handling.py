"""The pages under a thumb, and by keyboard alone."""

import pytest
from playwright.sync_api import expect

from characters.engine.entries import Award
from characters.operations.acting import Intent
from characters.operations.drafts import choose_heritage, start_draft
from tests import cast
from tests.browser.visitor import PHONE


@pytest.fixture
def noble(visit, owner):
    draft = start_draft(Intent(owner), "a")
    choose_heritage(draft, Intent(owner), "noble")
    return draft


def test_enter_in_the_name_saves_it_and_stays(visit, owner, noble):
    player = visit(owner, java_script_enabled=False)
    player.page.goto(f"/characters/{noble.pk}/create/life/")
    player.type("Character's name", "Åsa")
    with player.page.expect_navigation():
        player.page.keyboard.press("Enter")
    expect(player.page.locator("h1")).to_have_text("Course of Life")
    assert cast.reloaded(noble).persona.name == "Åsa"


def test_a_panels_button_never_covers_the_field_with_the_focus(visit, owner, bjorn):
    player = visit(owner, PHONE | {"height": 480})
    player.page.goto(f"/characters/{bjorn.pk}/gear/")
    player.press("Add an item of your own")
    expect(player.page.locator("#panel").get_by_label("Name", exact=True)).to_be_focused()
    button = player.page.locator("#decision")
    for name in ("damage", "defense", "paid", "note"):
        field = player.page.locator(f"#panel [name={name}]")
        field.focus()
        box = field.bounding_box()
        assert box["y"] + box["height"] <= button.bounding_box()["y"], name


def test_a_buy_button_stays_under_the_thumb_as_the_pack_grows(visit, owner, noble):
    player = visit(owner, PHONE)
    player.page.goto(f"/characters/{noble.pk}/create/equipment/?shelf=gear")
    # Not every browser anchors its scrolling.
    player.page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    player.press("Buy Tinderbox")
    button = player.page.get_by_role("button", name="Buy Bedroll")
    button.evaluate("button => button.scrollIntoView({block: 'center'})")
    before = button.bounding_box()["y"]
    player.press("Buy Bedroll")
    expect(player.page.locator("#pack")).to_contain_text("Bedroll")
    assert button.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_focus_stays_in_the_row_whose_undo_is_gone(visit, owner):
    bjorn = cast.stored(owner, cast.grown(cast.case("bjorn"), Award(xp=7)))
    player = visit(owner)
    player.page.goto(f"/characters/{bjorn.pk}/history/")
    player.page.get_by_role("link", name="Earned 7 XP").press("Enter")
    player.page.locator("#panel").get_by_role("button", name="Undo").press("Enter")
    expect(player.page.locator(".ledger li:focus-within")).to_contain_text("Earned 7 XP Undone")


def test_history_and_more_are_in_sight_on_a_phone(visit, owner):
    player = visit(owner, PHONE)
    player.page.goto(f"/characters/{cast.stored(owner, cast.case('bjorn')).pk}/")
    history, more = (
        player.page.get_by_role("link", name=name, exact=True).bounding_box()
        for name in ("History", "More")
    )
    assert history["x"] + history["width"] / 2 < more["x"] <= PHONE["width"] - more["width"] + 1


def test_a_double_tap_buys_once_and_keeps_its_undo(visit, owner):
    bjorn = cast.stored(owner, cast.grown(cast.case("bjorn"), Award(xp=20)))
    player = visit(owner, PHONE)
    player.page.goto(f"/characters/{bjorn.pk}/advance/")
    player.press("Raise Strength", exact=False)
    player.top.get_by_role("button", name="Raise for").evaluate("b => { b.click(); b.click() }")
    player.sees("Raised STR by 1")
    player.page.wait_for_load_state("networkidle")
    player.press("Undo")
    player.sees("10 → 20")


def test_a_purchase_that_did_not_go_through_is_sent_again(visit, owner):
    bjorn = cast.stored(owner, cast.grown(cast.case("bjorn"), Award(xp=20)))
    player = visit(owner)
    player.page.goto(f"/characters/{bjorn.pk}/advance/")
    player.press("Raise Strength", exact=False)
    player.page.route("**/do/raise/**", lambda route: route.abort(), times=1)
    player.press("Raise for 10 XP")
    player.sees("Raised STR by 1")
    assert cast.reloaded(bjorn).sheet.xp == 10


def test_quick_taps_on_rations_each_buy_one(visit, owner, noble):
    player = visit(owner, PHONE)
    player.page.goto(f"/characters/{noble.pk}/create/equipment/?shelf=gear")
    buy = player.page.get_by_role("button", name="Buy Rations")
    buy.evaluate("b => { b.click(); b.click(); b.click() }")
    expect(player.page.locator("#pack")).to_contain_text("Rations (1 day) ×3")


def test_the_keyboard_reaches_the_talent_search_first(visit, owner):
    # On a wide screen, HP, IP and Reactions come between.
    player = visit(owner, PHONE)
    player.page.goto(f"/characters/{cast.stored(owner, cast.case('bjorn')).pk}/talents/")
    player.page.get_by_role("link", name="More", exact=True).focus()
    player.page.keyboard.press("Tab")
    expect(player.page.get_by_label("Search the talents")).to_be_focused()


def test_undo_waits_for_the_next_action_and_hides_no_control(visit, owner):
    bjorn = cast.stored(owner, cast.grown(cast.case("bjorn"), Award(xp=20)))
    player = visit(owner, PHONE)
    page, message = player.page, player.page.locator(".message")
    page.goto(f"/characters/{bjorn.pk}/advance/")
    for attribute in ("Strength", "Agility"):
        player.press(f"Raise {attribute}", exact=False)
        player.press("Raise for 10 XP")
        expect(message).to_contain_text(f"Raised {attribute[:3].upper()}")
    page.mouse.move(0, 0)
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    expect(message.get_by_role("link", name="Undo")).to_be_visible()
    player.check("undo-message")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    last = page.locator("footer a").bounding_box()
    assert last["y"] + last["height"] <= message.bounding_box()["y"]
    page.get_by_role("button", name="Dismiss").press("Enter")
    expect(message).to_have_count(0)
