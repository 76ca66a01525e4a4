"""The main journey in Firefox and in WebKit, at a phone's width, against `eda serve`."""

import signal
import sys

import pytest

from tests.browser.webdriver.browsers import Firefox, WebKit, opened
from tests.browser.webdriver.player import Player
from tests.printing.reading import text_of

# WebKitGTK is made for Linux alone.
BROWSERS = [Firefox, WebKit] if sys.platform == "linux" else [Firefox]
COVERS_ITS_ROW_ALONE = """() => {
  const row = document.querySelector(".attacks tbody tr");
  row.scrollIntoView({ block: "center" });
  const { right, top } = row.getBoundingClientRect();
  const isCovered = (y) => document.elementFromPoint(right - 5, y).matches(".cover");
  return isCovered(top + 5) && !isCovered(top - 5);
}"""
HOLDS_ALL_COPIES = """async () => {
  const { addresses } = await (await fetch("/offline/copies.json")).json();
  const held = await (await caches.open("eda-offline")).keys();
  return addresses.every((address) => held.some(({ url }) => url.endsWith(address)));
}"""
PDF = """async () => {
  const button = document.querySelector("#print-options [formaction$='.pdf']");
  const query = new URLSearchParams(new FormData(button.form));
  return [...new Uint8Array(await (await fetch(`${button.formAction}?${query}`)).arrayBuffer())];
}"""


@pytest.fixture(params=BROWSERS)
def other_browser(request, tmp_path):
    with opened(request.param, tmp_path / "browser") as browser:
        yield browser


def build(player):
    player.press("Build a character", "Lineage A")
    player.sees("There is nothing to choose here")
    player.press("Next", "Clansman", "Tribal Ferocity", "Whetstone", "Next")
    player.press("Athletics", "Warfare", "Perception")
    player.sees("All three are chosen")
    player.photograph("skills")
    player.press("Next", "One-Handed", "Next")
    player.type("Character's name", "Bjorn")
    player.press("Next", "Weapons", "Buy Hand Axe")
    player.sees("Hand Axe", "#pack")
    player.press("Next")
    player.sees("complete and legal")
    player.press("Finish")
    player.sees("ready for the road")
    player.photograph("sheet")
    player.wait_for(COVERS_ITS_ROW_ALONE)


def buy(player):
    player.press("Advance", "Record XP")
    player.type("XP earned", "20")
    player.press("Record")
    player.press("Raise Strength", "Raise for 10 XP")
    player.sees("10 unspent XP")


def play(player):
    player.press("Play")
    player.is_at(".play")
    for _ in range(3):
        player.tap("HP: lose 1")
    player.sees("62/65", "#gauge-hp")
    player.press("Prone")
    player.sees("Prone", "#vitals")
    player.press("Athletics", "Roll")
    player.sees("Athletics", "#latest")
    player.photograph("play")


def print_the_sheet(player):
    player.press("More", "Print", "Save ink")
    player.wait_for("() => document.querySelector('.pdf-preview img').naturalWidth")
    player.photograph("print")
    text = text_of(bytes(player.run(PDF)))
    assert [words for words in ("STRENGTH 71", "Hand Axe", "10 SPENT") if words not in text] == []


def go_back(player):
    """Back shows what the server holds, and not what the page showed when it was left."""
    player.press("Play", "HP: lose 1")
    player.sees("61/65", "#gauge-hp")
    player.is_at("html:not(.sending)")
    for page in ("#print-options", "[aria-current].more", ".play"):
        player.browser.back()
        player.is_at(page)
    player.sees("61/65", "#gauge-hp")
    player.press("HP: gain 1")
    player.sees("62/65", "#gauge-hp")


def roll_two_characters(player):
    """WebKit restores a page that was loaded whole, although its one-time key is spent."""
    rolled = "() => document.getElementById('rolled') && location.pathname"
    player.press("Characters")
    player.is_at("#quick-start")
    player.press("Quick start")
    first = player.wait_for(rolled)
    player.press("Rules")
    player.is_at(".reference")
    for page in ("#rolled", "#quick-start"):
        player.browser.back()
        player.is_at(page)
    player.press("Quick start")
    assert player.wait_for(rolled) != first


def play_with_no_signal(player, server):
    """A stopped server still accepts connections, and answers none."""
    player.press("Characters")
    player.is_at("#quick-start")
    player.press("Bjorn")
    player.is_at(".tabs")
    player.press("Play")
    player.sees("62/65", "#gauge-hp")
    player.wait_for(HOLDS_ALL_COPIES)
    server.process.send_signal(signal.SIGSTOP)
    try:
        player.tap("History")
        player.sees("You are offline.")
        player.tap("HP: lose 1")
        player.tap("Roll d100")
        player.sees("61/65", "#gauge-hp")
        player.photograph("offline")
    finally:
        server.process.send_signal(signal.SIGCONT)
    player.wait_for("() => location.pathname.endsWith('/history/')")
    player.press("Play")
    player.sees("61/65", "#gauge-hp")


def test_a_player_builds_buys_plays_prints_and_goes_back(host, other_browser):
    player = Player(other_browser)
    with host.serve() as server:
        other_browser.goto(server.url)
        for part in (build, buy, play, print_the_sheet, go_back, roll_two_characters):
            part(player)
        play_with_no_signal(player, server)
