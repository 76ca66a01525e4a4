"""What stands around a page, on the narrowest phone."""

from playwright.sync_api import expect

from characters.models import Character

NARROW = {"width": 320, "height": 640}


def test_the_masthead_and_the_tabs_fit_one_line_each(visit, party, gm, owner, bjorn):
    homes = {gm: f"/parties/{party.pk}/", owner: f"/characters/{bjorn.pk}/"}
    for user, address in (*homes.items(), (owner, homes[gm])):
        page = visit(user, NARROW).page
        page.goto(address)
        page.evaluate("document.fonts.ready")
        assert page.locator(".masthead").bounding_box()["height"] < 50
        assert page.locator(".tabs > div").evaluate("row => row.scrollWidth") <= NARROW["width"]
        assert page.locator(".tabs").bounding_box()["height"] < 60


def test_more_lists_every_tab_that_a_phone_hides(visit, owner, bjorn):
    visitor = visit(owner, NARROW)
    visitor.page.goto(f"/characters/{bjorn.pk}/")
    visitor.press("More")
    hidden = visitor.page.locator(".tabs a").filter(visible=False).all()
    assert hidden
    for tab in hidden:
        card = visitor.page.locator(f".card a[href='{tab.get_attribute('href')}']")
        expect(card).to_have_text(tab.text_content())


def test_a_long_name_takes_two_lines_at_most(visit, owner, bjorn):
    Character.objects.update(name="Bjorn Ironside the Twice Drowned of the Far Northern Reaches")
    visitor = visit(owner, NARROW)
    visitor.page.goto(f"/characters/{bjorn.pk}/")
    expect(visitor.page.locator("h1")).to_contain_text("Reaches")
    assert visitor.page.locator("h1").bounding_box()["height"] < 65
    visitor.check("long-name")


def test_house_rules_are_saved_without_scrolling_past_their_preview(visit, party, gm):
    runner = visit(gm, NARROW)
    runner.page.goto(f"/parties/{party.pk}/house-rules/")
    runner.type("Score cap", 40)
    expect(runner.page.locator("#affected")).to_contain_text("Bjorn")
    expect(runner.page.get_by_role("button", name="Save the house rules")).to_be_in_viewport()
    runner.check("house-rules-previewed")
