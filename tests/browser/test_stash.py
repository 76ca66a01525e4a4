from playwright.sync_api import expect

from tests.parties.table import newcomer

LOOT = "2 daggers, a silver ring (cold to the touch), rusty pike, 5 torches, longswrod, 3 gp 41 cp"


def test_loot_reaches_the_other_device_and_is_shared_out(visit, viewport, party, gm, bjorn):
    newcomer(party, "maren", "Mia")
    runner, player = visit(gm, viewport), visit(bjorn.owner, viewport)
    for visitor in (runner, player):
        visitor.page.goto(f"/parties/{party.pk}/stash/")
    runner.press("Drop loot")
    runner.type("Loot", LOOT)
    runner.sees("Did you mean Pike?")
    runner.check("stash-loot")
    runner.press("Drop it in the stash")
    player.sees("Cold to the touch")
    player.page.get_by_role("button", name="Claim one : Dagger").click()
    expect(runner.page.locator("#transfers")).to_contain_text("claimed Dagger")
    player.press("Split")
    player.check("stash-split")
    player.press("Split")
    expect(runner.page.locator("#purse .figure")).to_have_text("1 cp")
    player.check("stash")
    runner.check("stash-gm")
    player.page.goto(f"/characters/{bjorn.pk}/gear/?q=inn")
    player.press("Pay for Inn Stay (Common)")
    player.type("How many", 3)
    player.sees("Pay 6 sp")
    player.check("stash-pay")
