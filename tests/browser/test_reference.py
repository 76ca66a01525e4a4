import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE

LOOKS = pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])


@LOOKS
def test_a_visitor_searches_and_browses(visit, viewport, scheme):
    reader = visit(None, viewport, color_scheme=scheme)
    page = reader.page
    page.goto("/")
    page.locator("#lookup-q").press_sequentially("sheild wal")
    expect(page.locator("#suggestions li").first).to_contain_text("Shield Wall")
    reader.check("rules-suggestions")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    meaning = page.locator("#meaning")
    expect(meaning.locator("#meaning-title")).to_have_text("Shield Wall")
    reader.check("rules-meaning")
    meaning.get_by_role("link", name="Rule of More").click()
    expect(meaning.locator("#meaning-title")).to_have_text("Rule of More")
    reader.check("rules-meaning-back")
    meaning.get_by_role("link", name="Back to Shield Wall").click()
    expect(meaning.locator("#meaning-title")).to_have_text("Shield Wall")
    expect(meaning.locator("#meaning-back")).to_be_hidden()
    meaning.get_by_role("link", name="Rule of More").click()
    meaning.get_by_role("link", name="All of Advancement").click()
    page.wait_for_url("**/rules/advancement/#rule-of-more")
    reader.check("rules-guide")

    reader.press("Contents")
    reader.check("rules-contents")
    reader.press("Items")
    page.get_by_label("Kind").select_option("Weapon")
    reader.sees("20 of 129")
    reader.press("Price")
    expect(page.locator("tbody th a").first).to_have_text("Sling")
    reader.check("rules-table")
    page.get_by_label("Find").press_sequentially("axe")
    expect(page.locator("tbody tr")).to_have_count(2)
    expect(page.get_by_label("Find")).to_be_focused()
    page.reload()
    expect(page.locator("tbody th a")).to_have_text(["Hand Axe", "Great Axe"])
    for path in ("heritages/warden", "rulings"):
        page.goto(f"/rules/{path}/")
        reader.check(f"rules-{path.partition('/')[0]}")


@LOOKS
def test_a_term_opens_over_a_half_filled_panel_and_leaves_it_whole(visit, bjorn, viewport, scheme):
    player = visit(bjorn.owner, viewport, color_scheme=scheme)
    page = player.page
    page.goto(f"/characters/{bjorn.pk}/play/")
    player.press("Take a hit")
    damage = page.locator("#panel [name=damage]")
    damage.fill("9")
    player.sees("9 damage")
    player.press("Defense")
    page.locator("#meaning").get_by_role("link", name="Defense below 0").click()
    player.sees("“Defense can fall below 0”, which is on.")
    player.check("rules-over-panel")
    page.keyboard.press("Escape")
    expect(page.locator("#meaning")).to_be_hidden()
    expect(player.top.get_by_role("link", name="Defense", exact=True)).to_be_focused()
    expect(damage).to_have_value("9")
    player.press("Take it")
    player.sees("9 damage taken")


def test_a_phone_shows_every_chapter_at_once(visit):
    page = visit(None, PHONE).page
    page.goto("/rules/talents/")
    tabs = page.locator(".chapters a").all()
    assert len(tabs) == 15
    for tab in tabs:
        expect(tab).to_be_in_viewport(ratio=1)


def test_without_javascript_the_search_and_a_term_are_pages(visit, bjorn):
    player = visit(bjorn.owner, PHONE, java_script_enabled=False)
    page = player.page
    page.goto(f"/characters/{bjorn.pk}/")
    page.get_by_role("link", name="Grim Resolve").click()
    expect(page.locator("h1")).to_have_text("Clansman")
    page.locator("#lookup-q").fill("dos")
    page.keyboard.press("Enter")
    expect(page.locator("main li a").first).to_have_text("Degrees of Success")
