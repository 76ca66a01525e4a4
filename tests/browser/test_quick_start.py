"""Three clicks from the front page to a PDF."""

import pytest


def download_pdf(player):
    with player.page.expect_download() as download:
        player.page.get_by_role("link", name="Download PDF").first.click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_rolled_character_is_printed_in_three_clicks(visit, viewport):
    player = visit(viewport=viewport)
    player.page.goto("/")
    player.check("front")
    player.press("Quick start")
    player.sees("complete and legal")
    player.check("rolled")
    player.press("Finish")
    download_pdf(player)
    player.page.goto("/")
    player.check("front-returning")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_ready_made_is_printed_in_three_clicks(visit, scripts):
    player = visit(java_script_enabled=scripts)
    player.page.goto("/")
    player.press("Bjorn the Clansman")
    player.press("Play Bjorn")
    download_pdf(player)


def test_rolling_again_and_taking_a_kit_in_the_dark(visit, viewport):
    player = visit(viewport=viewport, color_scheme="dark")
    player.page.goto("/")
    player.check("front-dark")
    player.press("Bjorn the Clansman")
    player.check("ready-made-dark")
    player.press("Change first")
    player.sees("complete and legal")
    player.press("Equipment", exact=False)
    player.press("Put back Hand Axe")
    player.check("kit-dark")
    player.press("Take this kit", exact=False)
    player.sees("Equipped Wicker Shield")
    player.page.goto("/")
    player.press("Quick start")
    player.sees("complete and legal")
    player.top.get_by_label("Heritage", exact=True).select_option("Noble")
    player.page.evaluate("window.stayed = true")
    player.press("Roll again")
    player.sees("Silver Tongue")
    assert player.page.evaluate("window.stayed")
    player.page.reload()
    player.top.get_by_label("Heritage", exact=True).select_option("Clansman")
    player.press("Roll again")
    player.sees("Grim Resolve")
