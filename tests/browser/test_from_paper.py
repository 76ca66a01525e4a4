"""A character comes in from paper, on a page that stays short."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.engine.test_transcribing import ATTRIBUTES

TALL_PHONE = {"width": 390, "height": 844}


def fill_in(player):
    player.page.goto(reverse("from_paper"))
    player.type("Name", "Bjorn")
    player.page.get_by_label("Heritage").select_option("clansman")
    for slug, score in (ATTRIBUTES | {"ins": 35}).items():
        player.type(slug.upper(), score)
    for name in ("Athletics", "History", "Perception", "One-Handed"):
        player.page.get_by_label(name, exact=True).check()
    typed = {"XP earned": 25, "Coin": 16, "One-Handed score": 74, "Stealth score": 20}
    for label, text in (typed | {"Type them": "Bersek", "One to a line": "2 daggers"}).items():
        player.type(label, text)


def test_a_player_corrects_a_slip_and_brings_their_character_in(visit):
    player = visit(viewport=TALL_PHONE)
    fill_in(player)
    assert player.page.evaluate("document.documentElement.scrollHeight") < 3 * TALL_PHONE["height"]
    player.check("from-paper")
    player.page.locator("#tier-1 summary").click()
    player.page.get_by_label("Tribal Ferocity").check()
    player.page.locator("#tier-1 summary").click()
    player.press("Bring them in")
    expect(player.page.locator("#outcome").get_by_text("The nearest is 40.")).to_be_in_viewport()
    player.check("from-paper-problems")
    player.page.set_viewport_size(DESKTOP)
    player.check("from-paper-problems")
    player.type("INS", 40)
    player.type("Stealth score", 33)
    player.press("Check")
    player.sees("Legal")
    player.press("Bring them in")
    player.sees("Bjorn has come in from paper.")


def test_without_javascript_the_answer_opens_at_what_was_found(visit):
    player = visit(viewport=TALL_PHONE, java_script_enabled=False)
    fill_in(player)
    player.press("Bring them in")
    expect(player.page.locator("#outcome-title")).to_be_in_viewport()
    player.press("Bring them in anyway")
    player.sees("Bjorn has come in from paper.")
