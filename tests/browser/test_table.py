"""A GM and two players, each at a browser of their own."""

import pytest
from playwright.sync_api import expect

from characters.engine.combat.commands import AdjustByHand, GroupAttack
from characters.engine.table import enemies, rounds
from characters.engine.table.scene import StatBlock
from characters.operations.acting import Intent
from characters.operations.parties.sample import sample_party
from characters.operations.table import run_gm_command
from characters.queries.parties import roster
from tests import cast
from tests.browser.visitor import DESKTOP, PHONE
from tests.parties.table import newcomer, sheet_of
from tests.table.running import Gm


def use_real_dice(visitor, thrown):
    visitor.type("Real dice", thrown)
    visitor.sees(f"Use {thrown}")
    visitor.press(f"Use {thrown}")


def test_a_round_with_a_gm_and_two_players(visit, party, gm, owner, bjorn):
    maren = newcomer(party, "maren", "Mia")
    greta, olaf = visit(gm), visit(owner, PHONE)
    mia = visit(maren.owner, PHONE, color_scheme="dark")
    greta.page.goto(f"/parties/{party.pk}/table/")
    olaf.page.goto(f"/characters/{bjorn.pk}/play/")
    mia.page.goto(f"/characters/{maren.pk}/play/")

    greta.press("Add enemies")
    greta.press("Type in an enemy")
    wolves = {
        "Name": "Wolf",
        "HP": 12,
        "Defense": 1,
        "Attack score": 55,
        "Damage": 6,
        "How many": 2,
    }
    for label, value in wolves.items():
        greta.type(label, value)
    greta.press("Add")
    greta.press("Add a clock")
    greta.type("Name", "The pack gathers")
    greta.top.get_by_label("Secret from the players").check()
    greta.press("Add")
    greta.press("Start a fight")
    greta.top.get_by_label("Wait for a character who can react").check()
    greta.press("Start")

    for player, thrown in (olaf, 42), (mia, 98):
        player.sees("to go first")
        player.press("Options for initiative")
        use_real_dice(player, thrown)
    mia.sees("You are in the Rearguard")
    expect(greta.page.locator("#lane-rearguard")).to_contain_text("Maren")
    greta.press("Vanguard's turn")
    olaf.sees("Your turn, in the Vanguard")
    olaf.check("table-play-vanguard")
    olaf.press("Wait for Momentum")
    greta.sees("Waiting for Momentum")
    greta.press("Enemies' turn")

    greta.press("Attack with Wolf 1")
    greta.top.get_by_role("radio", name="Bjorn").check()
    use_real_dice(greta, 48)
    olaf.sees("Wolf 1 hits you for 10")
    olaf.press("Defend with options")
    olaf.top.get_by_role("radio", name="Dodge").check()
    use_real_dice(olaf, 30)
    assert sheet_of(bjorn).vitals.reactions_left == 5
    mia.sees("Bjorn: Hit for 10")

    # What the GM is typing outlasts the refresh that a player's roll brings.
    greta.press("Rearguard's turn")
    greta.type("Damage to Wolf 2", 13)
    mia.sees("Your turn, in the Rearguard")
    expect(olaf.page.locator("#gauge-reactions")).to_contain_text("6/6")
    olaf.press("Hand Axe", exact=False)
    olaf.type("Real dice", 35)
    olaf.press("Someone else")
    greta.sees("Hand Axe deals 9")
    greta.check("table-round")
    assert greta.page.locator("#dock").bounding_box()["height"] < DESKTOP["height"] / 5
    greta.press("Hit Wolf 2")
    greta.press("Deal 9 to Wolf 1")
    expect(greta.page.locator("#piece-1")).to_contain_text("4/12 HP")
    greta.type("Damage to Wolf 1", 1)
    greta.page.keyboard.press("Enter")
    expect(greta.page.locator("#piece-1")).to_contain_text("2/12 HP")
    expect(greta.page.get_by_label("Damage to Wolf 1")).to_have_value("")
    expect(mia.page.locator(".order")).to_contain_text("Wolf 1 Bleeding Wolf 2, defeated")

    assert "The pack gathers" not in mia.page.content()
    greta.press("The pack gathers: fill one")
    greta.press("Secret. Show The pack gathers")
    expect(mia.page.get_by_role("img", name="1 of 6 filled")).to_be_visible()
    greta.press("Next round")
    for player in olaf, mia:
        expect(player.page.locator("#cue")).to_contain_text("Round 2.")
    mia.press("Roll initiative")
    mia.sees("Round 2. You are in the")
    mia.check("table-play-round-2")

    greta.press("End the fight")
    greta.check("table-over")
    greta.press("3 XP")
    expect(olaf.page.locator("#table-log")).to_contain_text("3 XP each")
    assert (sheet_of(bjorn).xp, sheet_of(maren).xp) == (3, 3)


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
def test_the_sample_partys_table_and_its_panels(visit, viewport, scheme):
    party = sample_party(Intent(gm := cast.guest()))
    runner = visit(gm, viewport, color_scheme=scheme)
    runner.page.goto(f"/parties/{party.pk}/table/")
    runner.page.get_by_text("The injury table").click()
    runner.check("table")
    character = next(iter(roster(party)))
    panels = {
        "attack": "Attack with Wolf 1",
        "group": "All attack: Wolf",
        "bestiary": "Add enemies",
        "ask": "Ask for a roll",
        "wound": "Hit Wolf 1",
        "enemy": "Wolf 1",
        "clock": "Reach Harrow Keep",
        "roll": "Roll",
        "fighter": character.name,
    }
    for name, control in panels.items():
        runner.press(control)
        runner.check(f"table-{name}")
        runner.page.keyboard.press("Escape")

    player = visit(character.owner, viewport, color_scheme=scheme)
    player.page.goto(f"/parties/{party.pk}/table/")
    player.check("table-player")
    player.press("See all")
    player.check("table-log")

    runner.press("End the fight")
    runner.press("Rest the party")
    runner.check("table-rest")


def table_with(party, gm, counts):
    """Four characters, who have been attacked by the first group of these creatures."""
    greta = Gm(party, gm)
    for name in "Mia", "Ned", "Una":
        newcomer(party, "maren", name)
    for slug, count in counts.items():
        greta.call(enemies.add, StatBlock.of(cast.BOOK.creatures[slug]), count, secret=False)
    greta.call(rounds.start, "The ford", "at-once")
    greta.advance(2, 98, 2, 98)
    greta.advance()
    attack = GroupAttack(who=("1", "2"), at=tuple(greta.table.records), dice=(12, 12))
    for command in (
        attack,
        AdjustByHand(who="2", what="condition:prone"),
        AdjustByHand(who="2", what="hp", by=-1),
    ):
        run_gm_command(party, Intent(gm), command)
    return greta


KINDS = ("gray-wolf", "bandit", "plague-rat", "gallows-crow")


@pytest.mark.parametrize(
    "counts",
    [dict.fromkeys(KINDS, 2), dict.fromkeys(list(cast.BOOK.creatures)[:8], 1)],
    ids=["pairs", "singles"],
)
def test_four_characters_and_eight_enemies_fit_a_laptop(visit, party, gm, bjorn, counts):
    table_with(party, gm, counts)
    runner = visit(gm, {"width": 1366, "height": 768})
    runner.page.goto(f"/parties/{party.pk}/table/")
    runner.check(f"table-{len(counts)}-kinds")
    rows = [row.bounding_box() for row in runner.page.locator(".piece").all()]
    assert len(rows) == 12
    dock = runner.page.locator("#dock").bounding_box()
    assert max(row["y"] + row["height"] for row in rows) <= dock["y"]


def test_a_group_of_thirty_is_compact_on_a_phone_and_attacks_in_two_taps(visit, party, gm, bjorn):
    table_with(party, gm, {"plague-rat": 30})
    runner = visit(gm, PHONE)
    runner.page.goto(f"/parties/{party.pk}/table/")
    runner.check("table-thirty")
    assert runner.page.locator("#lane-enemies").bounding_box()["height"] < PHONE["height"] / 2
    runner.press("All attack: Plague Rat")
    runner.press("Roll 28 attacks")
    expect(runner.page.locator("#latest")).to_contain_text("28 attacks")
