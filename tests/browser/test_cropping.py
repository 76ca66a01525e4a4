"""A player crops a portrait with a mouse, with fingers, by keyboard and without JavaScript."""

import pytest
from playwright.sync_api import expect

from characters.engine.crop import Crop
from characters.operations.acting import Intent
from characters.operations.portraits import set_portrait
from characters.queries.keepsakes import portrait_and_crop
from tests.browser.visitor import DESKTOP
from tests.cast import CASES


@pytest.fixture
def cropping(visit, owner, bjorn):
    """The portrait's panel is open, on a picture of 256 by 640."""
    set_portrait(bjorn, Intent(owner), (CASES / "pictures/full-length.png").read_bytes())

    def open_panel(viewport=DESKTOP, **options):
        player = visit(owner, viewport, **options)
        player.page.goto(f"/characters/{bjorn.pk}/")
        player.press("Change the portrait")
        player.page.wait_for_load_state("networkidle")
        expect(player.page.locator("#crop-whole")).to_have_css("touch-action", "none")
        expect(player.page.locator("#crop-whole")).to_be_in_viewport(ratio=1)
        return player

    return open_panel


def point(player, across, down):
    box = player.page.locator("#crop-whole").bounding_box()
    return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] * down}


def saved_crop(player, bjorn):
    """Save it, and check that the server cuts the square that the editor showed."""
    shown = player.page.locator("#crop-result").get_attribute("viewBox")
    player.press("Save the crop")
    player.sees("The crop is saved.")
    crop = portrait_and_crop(bjorn)[1]
    left, top, side = crop.square(256, 640)
    assert shown == f"{left} {top} {side} {side}"
    return crop


def test_a_mouse_drags_the_square_and_its_wheel_zooms(cropping, bjorn):
    player = cropping()
    mouse = player.page.mouse
    mouse.move(**point(player, 0.5, 0.1))
    mouse.down()
    mouse.move(**point(player, 0.5, 0.4), steps=4)
    mouse.up()
    mouse.wheel(0, -100)
    expect(player.page.get_by_label("Zoom")).to_have_value("105")
    player.check("crop")
    assert saved_crop(player, bjorn) == Crop(x=50, y=50, zoom=105)


def test_fingers_pinch_the_square_and_tap_it_into_place(cropping, bjorn):
    player = cropping({"width": 390, "height": 780}, has_touch=True, color_scheme="dark")
    screen = player.page.context.new_cdp_session(player.page)
    for kind, downs in (("Start", (0.04, 0.36)), ("Move", (0.12, 0.28)), ("End", ())):
        fingers = [point(player, 0.5, down) | {"id": n} for n, down in enumerate(downs)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    player.page.touchscreen.tap(**point(player, 0.5, 0.05))
    player.check("crop")
    crop = saved_crop(player, bjorn)
    assert (crop.x, crop.y, crop.zoom) == pytest.approx((50, 0, 200), abs=3)
    player.check("cropped")


def test_the_keyboard_moves_the_sliders_also_in_a_reopened_panel(cropping, bjorn):
    player = cropping()
    player.press("Close")
    player.press("Change the portrait")
    player.page.get_by_label("Zoom").focus()
    for key in ("End", "Tab", "Home", "Tab", "ArrowRight", "ArrowRight"):
        player.page.keyboard.press(key)
    assert saved_crop(player, bjorn) == Crop(x=0, y=2, zoom=400)


def test_without_javascript_a_button_previews_the_crop(cropping, bjorn):
    player = cropping(java_script_enabled=False)
    player.page.get_by_label("Top to bottom").press("End")
    player.press("Preview")
    expect(player.page.locator("#crop-result")).to_have_attribute("viewBox", "0 384 256 256")
    assert portrait_and_crop(bjorn)[1] == Crop()
    assert saved_crop(player, bjorn) == Crop(y=100)
