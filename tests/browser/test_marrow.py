"""Marrow, from the front page to the table."""

from playwright.sync_api import expect

from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party
from tests import cast
from tests.marrow.cast import wren
from tests.parties.table import bring


def onward(player):
    player.page.locator(".onward > :last-child").click()
    player.settle()


def test_a_character_is_built_played_printed_and_raised(visit, viewport):
    player = visit(viewport=viewport)
    player.page.goto("/")
    player.check("marrow-front")
    player.press("Build for Marrow")
    player.check("marrow-level")
    player.press("Base level")
    player.sees("10 of 10 points left")
    for stat, times in {"Force": 2, "Body": 2, "Speed": 2, "Feel": 3}.items():
        for _ in range(times):
            player.press(f"Raise {stat}")
    player.sees("1 of 10 points left")
    player.check("marrow-stats")
    player.press("Raise Impression")
    onward(player)
    player.press("Dagger")
    player.press("War Bow")
    player.sees("No choice is left")
    player.check("marrow-weapons")
    onward(player)
    player.press("Marrow")
    player.type("Field of study", "herbs")
    player.press("Take Knowledge")
    player.sees("All chosen")
    player.check("marrow-talents")
    onward(player)
    player.page.locator("#all-incantations summary").click()
    player.press("Towards")
    player.check("marrow-actions")
    onward(player)
    player.type("Character's name", "Wren")
    player.type("Profession", "Thief")
    onward(player)
    player.sees("Wren is complete and legal")
    player.check("marrow-review")
    player.press("Finish")

    player.press("Cast Towards")
    player.type("Real dice", "20 7 3 12")
    player.check("marrow-cast")
    player.press("Cast")
    player.sees("The bones pay 10 HP")
    expect(player.page.locator("#rolls")).to_be_in_viewport()
    player.press("Spend 1 Luck")
    player.sees("4 successes")
    player.press("HP: lose 1")
    expect(player.page.locator("#gauge-hp")).to_contain_text("56/60")
    player.check("marrow-sheet")
    assert player.download("Download PDF").startswith(b"%PDF")

    player.press("Take the higher level")
    player.sees("4 of 14 points left")
    onward(player)
    player.sees("Needs Body 5 (you have 3)")
    player.check("marrow-abilities")


def test_a_random_character_needs_no_scripts(visit):
    player = visit(java_script_enabled=False)
    player.page.goto("/")
    player.press("A random Marrow character")
    player.press("Finish")
    player.press("Roll Force", exact=False)
    player.type("Real dice", "20 13 12")
    player.press("Roll")
    player.sees("3 successes")


def test_a_gm_watches_the_party_and_reads_the_rules_in_the_dark(visit, viewport, gm):
    party = found_party(Intent(gm), "The Splinted", "Greta", "marrow")
    first = bring(party, wren(cast.guest()), "Olaf")
    bring(party, wren(cast.guest(), "wren-higher", name="Rook", profession="Bonesetter"), "Sam")
    master = visit(gm, viewport=viewport, color_scheme="dark")
    master.page.goto(f"/parties/{party.pk}/")
    player = visit(first.owner)
    player.page.goto(f"/characters/{first.pk}/")
    player.press("HP: lose 1")
    master.sees("59/60")
    master.check("marrow-party")
    master.press("Rook")
    master.press("Roll Dagger")
    master.press("Roll")
    master.sees("By the GM")
    master.check("marrow-sheet-dark")
    master.press("Wounding (1)")
    master.sees("directly from the target's HP")
    master.page.goto("/rules/marrow/")
    master.check("marrow-rules")
    master.press("Weapons")
    master.check("marrow-rules-weapons")
