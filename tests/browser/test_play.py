"""An evening at the table, on a phone."""

import pytest
from playwright.sync_api import expect

from characters.engine.entries import Gain
from characters.engine.play.tending import change_pool
from characters.operations.acting import Intent
from characters.operations.playing import play
from tests.browser.visitor import DESKTOP, PHONE
from tests.cast import case, grown, reloaded, stored


def tap_roll(player, name):
    player.page.locator(".rolls a", has_text=name).first.click()
    player.sees("to succeed")


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_rolling_bleeding_and_resting(visit, owner, bjorn, viewport, scheme):
    player = visit(owner, viewport, color_scheme=scheme)
    page, latest = player.page, player.page.locator("#latest")
    page.goto(f"/characters/{bjorn.pk}/play/")
    player.check(f"play-{scheme}")

    tap_roll(player, "Athletics")
    player.sees("70% to succeed")
    player.press("Roll")
    expect(latest).to_contain_text("Athletics at 70")

    tap_roll(player, "Hand Axe")
    player.top.get_by_label("Push").check()
    player.sees("Pushing: advantage.")
    player.check(f"play-roll-{scheme}")
    player.type("Real dice", 26)
    player.press("Use 26")
    expect(latest).to_contain_text("Success, 6 DoS · 12 damage")

    player.press("Take a hit")
    player.type("Damage", 14)
    player.top.get_by_label("Critical hit").check()
    player.top.get_by_label("Parry").check()
    player.sees("If it fails")
    player.check(f"play-hit-{scheme}")
    player.top.get_by_text("Resistance, falls and more").click()
    player.type("Real dice for the injury", 65)
    player.type("Real dice", 88)
    player.press("Use 88")
    expect(latest).to_contain_text("Broken Ribs (severe)")
    player.check(f"play-hurt-{scheme}")

    player.press("A night's rest")
    player.sees("No HP comes back, because of Infected (from Broken Ribs).")
    player.check(f"play-rest-{scheme}")
    page.keyboard.press("Escape")
    latest.get_by_role("button", name="Undo").click()
    expect(page.locator("#gauge-hp")).to_contain_text("65/65")


def test_a_witch_casts_and_sets_her_ip(visit, owner):
    ysolde = stored(owner, grown(case("ysolde"), Gain(item="stilling-dust")))
    player = visit(owner, PHONE)
    player.page.goto(f"/characters/{ysolde.pk}/play/")
    tap_roll(player, "Vomit Fire")
    player.check("play-spell")
    player.type("Real dice", 44)
    player.press("Use 44")
    player.sees("Critical, 4 DoS · 12 damage")
    player.press("IP 27/37")
    player.type("Amount", 0)
    player.check("play-pool")
    player.press("Set")
    player.sees("Now Frightened: no IP is left.")
    player.press("See all")
    player.sees("Log of play")
    player.check("play-log")


def test_a_roll_takes_two_keys_and_its_working_folds_away(visit, owner, bjorn):
    player = visit(owner, PHONE)
    page = player.page
    page.goto(f"/characters/{bjorn.pk}/play/")
    page.locator(".rolls a", has_text="Athletics").press("Enter")
    expect(page.get_by_role("button", name="Roll", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#latest details")).to_have_attribute("open", "")
    player.press("Health")
    expect(page.locator("#latest details")).not_to_have_attribute("open", "")


def test_a_phone_on_its_side_shows_what_was_rolled(visit, owner, bjorn):
    player = visit(owner, {"width": 740, "height": 360})
    player.page.goto(f"/characters/{bjorn.pk}/play/")
    tap_roll(player, "Athletics")
    player.press("Roll")
    expect(player.page.locator("#latest .dice")).to_be_in_viewport()


def test_quick_taps_on_a_stepper_all_count(visit, owner, bjorn):
    page = visit(owner, PHONE).page
    page.goto(f"/characters/{bjorn.pk}/play/")
    page.get_by_label("HP: lose 1").evaluate("button => [1, 2, 3].forEach(() => button.click())")
    expect(page.locator("#gauge-hp")).to_contain_text("62/65")


def test_the_gms_change_reaches_the_phone_and_spares_what_is_being_typed(
    visit, owner, bjorn, gm, party
):
    player = visit(owner, PHONE)
    player.page.goto(f"/characters/{bjorn.pk}/play/")
    player.press("HP 65/65")
    player.type("Amount", 60)
    play(bjorn, Intent(gm), lambda record: change_pool(record, "hp", -7))
    expect(player.page.locator("#latest")).to_contain_text("By the GM")
    player.press("Set")
    expect(player.page.locator("#gauge-hp")).to_contain_text("53/65")
    assert reloaded(bjorn).sheet.vitals.hp == 65 - 7 - 5


def test_a_late_preview_leaves_the_chosen_reaction_chosen(visit, owner, bjorn):
    player = visit(owner, PHONE)
    page, held = player.page, []
    page.goto(f"/characters/{bjorn.pk}/play/")
    player.press("Take a hit")
    page.route("**/hit/", lambda route: held.append(route), times=1)
    with page.expect_request("**/hit/"):
        player.type("Damage", 14)
    player.top.get_by_label("Dodge").check()
    held[0].continue_()
    player.sees("Roll Dodge")
    expect(player.top.get_by_label("Dodge")).to_be_checked()


def test_a_reaction_on_the_sheet_opens_the_hit_with_it_chosen(visit, owner, bjorn):
    player = visit(owner, PHONE)
    player.page.goto(f"/characters/{bjorn.pk}/")
    player.press("Dodge", exact=False)
    expect(player.top.get_by_label("Dodge")).to_be_checked()
    player.type("Damage", 9)
    player.press("Roll Dodge")
    expect(player.page.locator("#latest .dice")).to_be_in_viewport()
