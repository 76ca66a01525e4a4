"""A character's pages fit a phone as they open, and hold at large text sizes."""

from dataclasses import replace

from playwright.sync_api import expect

from characters.engine.advancement import quote_all
from characters.engine.entries import Award, Gain, Learn
from characters.engine.table import rounds
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from tests.cast import BOOK, case, grown, stored
from tests.marrow.cast import wren
from tests.parties.table import bring
from tests.table.running import Gm, rolls

PHONE = {"width": 390, "height": 844}
MOST_SCREENS = {"": 4, "play/": 3, "gear/": 3}
SEVERAL_EFFECTS = {"cover": 1, "prepared": 1, "mounted": 1, "lasting:whetstone": 1}
SCREENS = "document.documentElement.scrollHeight / innerHeight"


def learned(record):
    """The character with 100 XP more, spent on as many talents as that buys."""
    record = grown(record, Award(xp=100))
    for slug in BOOK.talents:
        build, (quote,) = quote_all(record.build, [Learn(talent=slug)])
        record = record if quote.reasons else replace(record, build=build)
    assert len(record.sheet.talents) > 8
    return record


def laden(owner, record, party):
    """A character at the table who carries two of every small thing, and an armory."""
    character = stored(owner, record)
    kinds = {"gear": 17, "alchemical": 8, "weapon": 6, "shield": 2}
    found = [
        Gain(item=item.slug)
        for kind, count in kinds.items()
        for item in [i for i in BOOK.items.values() if i.kind == kind and not i.innate][:count]
    ]
    record_entries(character, Intent(owner), found * 2)
    character = bring(party, character)
    for thrown in (12, 34, 56, 78):
        rolls(character, "skill:athletics", thrown)
    return character


def test_the_sheet_play_and_gear_take_few_screens(visit, owner, gm, party):
    page = visit(owner, PHONE).page
    characters = {
        "new caster": stored(owner, case("ysolde")),
        "old caster": laden(owner, learned(case("ysolde")), party),
        "old fighter": laden(owner, case("bjorn-100-xp"), party),
    }
    too_long = {}
    for name, character in characters.items():
        for tab, most in MOST_SCREENS.items():
            page.goto(f"/characters/{character.pk}/{tab}")
            page.evaluate("document.fonts.ready")
            screens = page.evaluate(SCREENS)
            if screens > most:
                too_long[name, tab] = round(screens, 2)
    greta = Gm(party, gm)
    greta.wolves(12)
    greta.call(rounds.start)
    for name in "old caster", "old fighter":
        greta.call(rounds.place, characters[name].pk, "vanguard")
        record_entries(characters[name], Intent(owner), [], SEVERAL_EFFECTS)
        page.goto(f"/characters/{characters[name].pk}/play/")
        page.evaluate("document.fonts.ready")
        expect(page.locator("#in-effect summary")).to_contain_text("4 in effect")
        if (screens := page.evaluate(SCREENS)) > MOST_SCREENS["play/"]:
            too_long[name, "in a fight"] = round(screens, 2)
    assert too_long == {}


def test_the_nameplate_and_the_reminder_take_a_line_each(visit, owner):
    page = visit(owner, PHONE).page
    page.goto(f"/characters/{stored(owner, case('bjorn')).pk}/")
    page.evaluate("document.fonts.ready")
    assert page.locator(".nameplate").bounding_box()["height"] < 60
    assert page.locator("#nudge p").bounding_box()["height"] < 25
    expect(page.get_by_role("link", name="Download PDF")).to_be_in_viewport()


def test_every_tab_shows_at_twice_the_text_size(visit, owner, gm, party, bjorn):
    addresses = {
        owner: [f"/characters/{bjorn.pk}/{tab}" for tab in (*MOST_SCREENS, "talents/")],
        gm: [f"/parties/{party.pk}/{page}" for page in ("", "members/")],
    }
    addresses[owner].append(f"/characters/{wren(owner).pk}/")
    for user, pages in addresses.items():
        page = visit(user, {"width": 360, "height": 740}).page
        browser = page.context.new_cdp_session(page)
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        for address in pages:
            page.goto(address)
            assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
            tabs = page.locator(".tabs a").filter(visible=True).all()
            boxes = [tab.bounding_box() for tab in tabs]
            assert len(boxes) >= 3
            assert [box for box in boxes if box["x"] < 0 or box["x"] + box["width"] > 360] == []
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
