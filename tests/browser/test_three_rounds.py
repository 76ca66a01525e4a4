"""A player and the GM fight three rounds, and every tap of theirs is counted."""

from types import SimpleNamespace

from playwright.sync_api import expect

from characters.operations.acting import Intent
from characters.operations.history import record_entries
from tests.browser.visitor import PHONE
from tests.engine.making import granted
from tests.parties.table import fresh, sheet_of
from tests.table.running import Gm

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => { taps += 1; }, true)"


def test_three_rounds_with_cleave_and_a_parry(visit, party, gm, owner, bjorn, monkeypatch):
    # Every d100 shows 21, so everything hits, with 2 DoS.
    monkeypatch.setattr(
        "characters.operations.playing.secrets", SimpleNamespace(randbelow=lambda _: 20)
    )
    record_entries(fresh(bjorn), Intent(gm), granted("cleave"))
    Gm(party, gm).wolves(4)
    runner, player = visit(gm), visit(owner, PHONE)
    runner.page.goto(f"/parties/{party.pk}/table/")
    player.page.goto(f"/characters/{bjorn.pk}/play/")
    for each in runner, player:
        each.page.evaluate(COUNT_TAPS)

    def begin_round(number):
        expect(player.page.locator("#initiative")).to_contain_text(f"Round {number}.")
        player.press("Roll initiative")
        runner.press("Vanguard's turn")
        player.sees("Your turn, in the Vanguard")

    def aim(action, wolf):
        player.press(action, exact=False)
        player.page.locator("#targets").get_by_role("button", name=wolf).click()
        expect(player.page.locator("#latest")).to_contain_text(f"damage to {wolf}")
        player.settle()

    def enemies_attack(button):
        runner.press("Enemies' turn")
        runner.press(button)
        runner.press("Roll", exact=False)
        player.sees("A Reaction can still answer it")
        player.press("Parry", exact=False)
        expect(player.page.locator("#latest")).to_contain_text("Parried")
        runner.press("Next round")

    runner.press("Start a fight")
    runner.press("Start")
    begin_round(1)
    aim("Hand Axe", "Wolf 1")
    aim("Hand Axe", "Wolf 1")
    player.check("turn-offer")
    aim("Use Cleave", "Wolf 2")
    enemies_attack("All attack: Wolf")

    begin_round(2)
    aim("Hand Axe", "Wolf 2")
    aim("Use Cleave", "Wolf 3")
    aim("Hand Axe", "Wolf 3")
    # With one enemy left there is nobody to choose.
    player.press("Use Cleave")
    enemies_attack("Attack with Wolf 4")

    begin_round(3)
    aim("Hand Axe", "Wolf 4")
    player.press("Done")
    runner.press("End the fight")
    runner.press("3 XP")

    expect(player.page.locator("#table-log")).to_contain_text("3 XP each")
    assert (sheet_of(bjorn).xp, sheet_of(bjorn).vitals.reactions_left) == (3, 4)
    # Initiative 3, five attacks 10, three Cleaves 5, two Parries 2, Done 1.
    assert player.page.evaluate("taps") == 21
    # Starting 2, seven turns and rounds 7, two attacks 4, ending with XP 2.
    assert runner.page.evaluate("taps") == 15
