import pytest
from playwright.sync_api import expect

from characters.engine.entries import Award, Learn
from tests import cast
from tests.browser.visitor import DESKTOP, PHONE


def seasoned(owner, xp=32):
    purchases = [
        Learn(talent=slug) for slug in ("survival-instinct", "combat-awareness", "peak-vision")
    ]
    return cast.stored(owner, cast.grown(cast.case("bjorn"), Award(xp=20 + xp), *purchases))


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"]
)
def test_a_player_finds_a_talent_plans_for_it_and_buys_the_first_steps(
    visit, owner, viewport, scheme
):
    player = visit(owner, viewport, color_scheme=scheme)
    page = player.page
    page.goto(f"/characters/{seasoned(owner).pk}/talents/")
    player.check(f"whole-map-{scheme}")

    search = page.get_by_label("Search the talents")
    search.press_sequentially("cursed reb")
    expect(page.locator(".talent")).to_have_count(1)
    expect(search).to_be_focused()
    player.press("Cursed Rebirth")
    player.sees("The way there")
    player.check(f"talent-{scheme}")
    player.press("Make it a goal")
    expect(page.locator(".talent .aim")).to_have_text("Goal")
    expect(search).to_have_value("cursed reb")

    search.fill("")
    page.get_by_label("List", exact=True).select_option("clansman")
    expect(page.locator(".talent")).to_have_count(17)
    page.evaluate("scrollTo(0, 0)")
    player.check(f"map-{scheme}")

    player.press("Back to suggestions", exact=False)
    expect(page.locator("a.stone.goal")).to_contain_text("Cursed Rebirth")
    player.press("See the route")
    player.check(f"plan-{scheme}")
    player.press("Swap", exact=False)
    player.check(f"swap-{scheme}")
    other = player.top.locator("button.cover").nth(1).inner_text()
    player.press(other)
    expect(page.locator(".road")).to_contain_text(other)

    player.press("Sheet")
    player.check(f"next-step-{scheme}")
    player.press("Buy ", exact=False)
    player.sees(f"Learned {other}")
    player.press("Undo")
    player.press("Undo")
    expect(page.locator(".nameplate")).to_contain_text("32 unspent XP")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_ticks_outlast_a_search_and_are_compared(visit, owner, scripts):
    player = visit(owner, PHONE, java_script_enabled=scripts)
    page = player.page
    page.goto(f"/characters/{seasoned(owner).pk}/talents/?for=attack")
    expect(page.locator(".compare-bar")).to_be_hidden()
    page.get_by_label("Compare Berserk").check()
    page.get_by_label("Compare Merciless").check()
    with page.expect_event("load"):
        player.press("Next ›")
    player.sees("Page 2 of")
    page.get_by_label("Search the talents").fill("werewolf")
    if not scripts:
        page.get_by_role("button", name="Search").click()
    expect(page.locator(".talent")).to_have_count(1)
    page.get_by_label("Compare Shape Shift").check()
    page.get_by_label("Merciless").uncheck()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".comparison thead th")).to_have_text(["Shape Shift", "Berserk"])
    if scripts:
        player.check("comparison")
        player.press("Learn Berserk")
        player.press("Learn for 5 XP")
        expect(page.locator(".comparison")).to_contain_text("You have it.")


def test_links_into_the_list_load_no_page(visit, owner):
    player = visit(owner, PHONE)
    page = player.page
    page.goto(f"/characters/{seasoned(owner).pk}/talents/")
    page.evaluate("window.isSamePage = true")
    player.press("Magic")
    expect(page.get_by_label("Compare Spell Craft")).to_be_visible()
    page.get_by_label("Search the talents").fill("hex")
    page.keyboard.press("Enter")
    page.wait_for_url("**q=hex*")
    player.settle()
    player.press("Back to suggestions", exact=False)
    page.locator("a.stone.free").first.click()
    expect(page.locator("#found")).to_be_visible()
    page.go_back()
    expect(page.locator("#suggested")).to_be_visible()
    assert page.evaluate("window.isSamePage")


def test_a_purchase_shows_after_a_jump_within_the_page(visit, owner):
    player = visit(owner, PHONE)
    player.page.goto(f"/characters/{seasoned(owner).pk}/talents/?list=clansman")
    player.page.evaluate("location.hash = 'find'")
    player.press("Berserk")
    player.press("Learn for 5 XP")
    expect(player.page.locator("#panel")).to_be_hidden()
    expect(player.page.locator(".talent.owned", has_text="Berserk")).to_be_visible()
