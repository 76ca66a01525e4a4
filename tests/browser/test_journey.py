"""From the front page to Bjorn with 100 XP spent, as a player does it."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from characters.models import Character
from tests import cast
from tests.printing.reading import pages_of, text_of


def build_bjorn(player, check):
    player.page.goto("/")
    check("front")
    player.press("Build a character")
    check("lineage")
    player.press("Lineage A")
    player.sees("There is nothing to choose here")
    check("body")
    player.press("Next", exact=False)
    check("heritages")
    player.press("Clansman")
    player.press("Tribal Ferocity")
    player.press("Whetstone")
    check("heritage")
    player.press("Next", exact=False)
    for skill in ("Athletics", "Warfare", "Perception"):
        player.press(skill)
    player.sees("All three are chosen")
    check("skills")
    player.press("Next", exact=False)
    player.press("One-Handed")
    check("style")
    player.press("Next", exact=False)
    player.type("Character's name", "Bjorn")
    player.type("Course of Life", cast.case("bjorn").persona.story)
    check("life")
    player.press("Next", exact=False)
    player.sees("Your pack")
    player.press("Weapons")
    player.press("Buy Hand Axe")
    player.press("Gear")
    for item in ("Bedroll", "Tinderbox", *["Rations (1 day)"] * 5):
        player.press(f"Buy {item}")
    expect(player.page.locator("#pack")).to_contain_text("16 sp left")
    player.press("Shields")
    player.press("Buy Wicker Shield")
    check("equipment")
    player.press("Next", exact=False)
    player.sees("complete and legal")
    check("review")
    player.press("Finish")
    player.sees("ready for the road")


def spend(player, link, button, **fields):
    player.press(link, exact=False)
    for label, text in fields.items():
        player.type(label.replace("_", " "), text)
    player.top.get_by_role("button", name=button).click()
    player.settle()
    expect(player.page.locator("#proposal:visible")).to_have_count(0)


def search(player, talent):
    player.type("Search the talents", talent)
    player.page.keyboard.press("Enter")
    player.page.wait_for_url(lambda url: ("q", talent) in parse_qsl(urlsplit(url).query))
    player.settle()


def learn(player, talent, **fields):
    search(player, talent)
    spend(player, talent, "Learn for", **fields)


def spend_100_xp(player, check):
    player.press("Advance")
    spend(player, "Record XP", "Record", XP_earned=100)
    spend(player, "Unlock Shields", "Unlock for 5 XP")
    player.press("Talents")
    search(player, "Shield Wall")
    player.press("Shield Wall", exact=False)
    player.sees("Needs a second tier 1 talent first (5 XP)")
    check("locked-talent")
    player.page.goto(player.page.url.partition("talents/")[0] + "talents/")
    for talent in ("Blocker", "Shield Bash", "Shield Wall"):
        learn(player, talent)
    learn(player, "Battle Scarred", Damage_type="Blunt")
    for talent in ("Durable", "North-Burn Breath", "Slayer's Fury"):
        learn(player, talent)
    player.press("Advance")
    check("advance")
    spend(player, "Raise Strength", "Raise for 10 XP")
    spend(player, "Train One-Handed", "Train for", Points=9)
    spend(player, "Unlock Tracking", "Unlock for 5 XP")
    spend(player, "Train Perception", "Train for", Points=6)
    spend(player, "Train Shields", "Train for", Points=5)
    player.press("Record a fumble")
    player.top.get_by_label("Skill or style").select_option("Stealth")
    player.press("Record")
    player.sees("Fumbled Stealth")
    for tab in ("History", "Gear", "More", "Sheet"):
        player.press(tab)
        check(f"tab-{tab.lower()}")


def assert_is_the_worked_case():
    made, worked = cast.reloaded(Character.objects.get()).sheet, cast.case("bjorn-100-xp").sheet
    assert made == worked


def assert_prints_the_worked_case(player):
    pdf = player.download("Download PDF")
    assert len(pages_of(pdf)) == 2
    numbers = (
        "STRENGTH 71",
        "MAX HP ✦ 65",
        "MAX IP 20",
        "TOTAL ✦ 6",
        "Perception ◆ INS 46",
        "Stealth AGI 33",
        "Hand Axe One-Handed 80 40 6 14",
        "Block ✦ 76",
        "100 EARNED · 100 SPENT",
        "6 sp",
    )
    text = text_of(pdf)
    assert [words for words in numbers if words not in text] == []


def test_a_player_builds_bjorn_and_spends_100_xp(visit, viewport):
    player = visit(viewport=viewport)
    build_bjorn(player, player.check)
    spend_100_xp(player, player.check)
    assert_is_the_worked_case()
    assert_prints_the_worked_case(player)


def test_the_same_journey_needs_no_javascript(visit):
    player = visit(java_script_enabled=False)
    build_bjorn(player, lambda name: None)
    spend_100_xp(player, lambda name: None)
    assert_is_the_worked_case()
    assert_prints_the_worked_case(player)
