"""Tabs and steps change without a reload, and nothing that is shown from memory stays stale."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from characters.engine.entries import Award
from characters.engine.journal import JournalText
from characters.models import Character
from characters.operations.acting import Intent
from characters.operations.journal import add_journal_entry
from tests.browser.visitor import PHONE
from tests.cast import case, stored
from tests.web.doing import Tab

STYLES = """[...document.styleSheets]
  .filter((sheet) => sheet.media.mediaText !== "not all").map((sheet) => sheet.href)"""
# Browsers from before 2025 leave angle brackets as they are in the values of attributes.
OLDER_SERIALIZER = """
  const { get } = Object.getOwnPropertyDescriptor(Element.prototype, "outerHTML");
  const bare = (value) => value.replaceAll("&lt;", "<").replaceAll("&gt;", ">");
  Object.defineProperty(Element.prototype, "outerHTML", {
    get() { return get.call(this).replace(/="[^"]*"/g, bare); },
  });"""


def opened(visit, user, address):
    visitor = visit(user, PHONE)
    visitor.page.goto(address)
    visitor.page.evaluate("window.isSameDocument = true")
    return visitor


def to_tab(visitor, name):
    visitor.page.locator(".tabs").get_by_role("link", name=name, exact=True).click()
    expect(visitor.page.locator(".tabs [aria-current]")).to_have_text(name)


def drop_requests(page):
    page.route("**/characters/**", lambda route: route.abort())


@pytest.fixture
def reader(visit, owner, bjorn):
    return opened(visit, owner, f"/characters/{bjorn.pk}/")


def test_a_tab_is_as_if_it_had_been_loaded(reader, visit, owner):
    page, loaded = reader.page, visit(owner, PHONE).page
    for name in "Play", "Talents", "More", "Sheet":
        to_tab(reader, name)
        reader.settle()
        loaded.goto(page.url)
        assert (page.title(), page.evaluate(STYLES)) == (loaded.title(), loaded.evaluate(STYLES))
        assert page.locator("#page").inner_text() == loaded.locator("#page").inner_text()
        expect(page.locator(".tabs [aria-current]")).to_be_focused()
    reader.check("tab-swapped-in")
    assert page.evaluate("window.isSameDocument")


def test_text_in_an_attribute_is_not_taken_for_a_fragment(visit, owner, bjorn):
    reader = opened(visit, owner, f"/characters/{bjorn.pk}/journal/")
    key = re.search(r"<!--fragment (\w+)-->\s*<header", reader.page.content())[1]
    text = f"<!--fragment {key}--><b id=planted>Bold</b><!--/{key}-->"
    add_journal_entry(bjorn, Intent(owner), JournalText(date=date(2021, 3, 1), title="", text=text))
    reader.page.add_init_script(OLDER_SERIALIZER)
    reader.page.reload()
    to_tab(reader, "Play")
    expect(reader.page.locator("#planted")).to_have_count(0)
    expect(reader.page.locator(".masthead")).to_be_visible()


def test_back_and_forward_return_to_the_same_place(reader):
    page = reader.page
    page.evaluate("scrollTo({top: 500, behavior: 'instant'})")
    # Playwright's own click would scroll first.
    page.locator(".tabs").get_by_role("link", name="Play").dispatch_event("click")
    page.wait_for_function("() => scrollY === 0")
    page.locator("#dock a[href='#health']").dispatch_event("click")
    page.go_back()
    page.go_back()
    expect(page).to_have_title("Bjorn · Eda")
    page.wait_for_function("() => scrollY === 500")
    page.go_forward()
    expect(page).to_have_title("Play · Bjorn · Eda")
    assert page.evaluate("window.isSameDocument")


def test_a_tab_seen_before_shows_at_once_and_is_then_brought_up_to_date(reader, bjorn):
    to_tab(reader, "History")
    to_tab(reader, "Gear")
    reader.settle()
    Tab(bjorn).has(Award(xp=3, note="The barrow"))
    drop_requests(reader.page)
    to_tab(reader, "History")
    expect(reader.page.get_by_text("The barrow")).to_have_count(0)
    reader.page.unroute_all()
    reader.sees("The barrow")


def test_a_tab_from_before_a_tap_is_not_shown(reader, bjorn):
    page = reader.page
    to_tab(reader, "Play")
    page.get_by_label("HP: lose 1").click()
    expect(page.locator("#latest")).to_contain_text("HP")
    page.evaluate("""addEventListener("htmx:afterSwap", () => {
      window.first ??= document.querySelector("main").innerText; })""")
    to_tab(reader, "Sheet")
    reader.settle()
    assert page.evaluate("first") == page.locator("main").inner_text()


def test_a_late_reply_to_the_tab_that_was_left_changes_nothing(reader):
    page, held = reader.page, []
    to_tab(reader, "Talents")
    page.route("**/talents/?*", lambda route: held.append(route))
    with page.expect_request("**/talents/?*"):
        page.get_by_label("Search the talents").fill("rage")
    to_tab(reader, "History")
    with page.expect_response("**/talents/?*") as reply:
        held[0].continue_()
    reply.value.finished()
    reader.settle()
    assert (page.title(), page.url.split("/")[-2]) == ("History · Bjorn · Eda", "history")


def test_with_no_signal_the_page_stays_and_says_so(reader):
    reader.page.context.set_offline(True)
    reader.page.locator(".tabs").get_by_role("link", name="Gear").click()
    reader.sees("The site cannot be reached")
    reader.check("tab-unreachable")
    reader.page.context.set_offline(False)
    to_tab(reader, "Gear")
    expect(reader.page.locator("#unreachable")).to_be_hidden()


def test_signing_out_in_another_window_leaves_nothing_to_show(reader):
    to_tab(reader, "Gear")
    to_tab(reader, "History")
    reader.settle()
    reader.page.context.clear_cookies()
    reader.page.context.new_page().goto("/")
    reader.page.evaluate("addEventListener('htmx:afterSwap', () => console.log('swapped'))")
    said = []
    reader.page.on("console", lambda message: said.append(message.text))
    with reader.page.expect_response(lambda reply: reply.request.is_navigation_request()) as loaded:
        reader.page.locator(".tabs").get_by_role("link", name="Gear").click()
    # Closing a browser in the middle of a navigation can wait for ever.
    reader.page.wait_for_url("**/gear/")
    assert (loaded.value.status, "swapped" in said) == (404, False)


def test_the_next_step_is_fetched_ahead_and_names_itself(visit, owner):
    draft = stored(owner, case("bjorn"), as_draft=True)
    builder = visit(owner, PHONE)
    with builder.page.expect_request_finished(lambda asked: "purpose" in asked.headers):
        builder.page.goto(f"/characters/{draft.pk}/create/lineage/")
    drop_requests(builder.page)
    builder.page.get_by_role("link", name="Next").click()
    expect(builder.page.get_by_role("heading", name="Body & Mind", level=1)).to_be_focused()


def test_quick_start_after_back_gives_another_character(visit, owner):
    player = opened(visit, owner, "/")
    for _ in range(2):
        player.press("Quick start")
        expect(player.page).to_have_title("Review · Eda")
        player.page.go_back()
        player.sees("Your characters")
    assert Character.objects.count() == 2
    assert player.page.evaluate("window.isSameDocument")


def test_a_visitor_becomes_a_guest_without_a_reload(visit):
    visitor = visit(None, PHONE, service_workers="allow")
    page = visitor.page
    page.goto("/")
    page.evaluate("window.isSameDocument = true")
    page.locator("#ready-made .cover").first.click()
    page.locator("#take .primary").click()
    visitor.sees("is yours")
    to_tab(visitor, "Play")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.context.set_offline(True)
    page.get_by_label("HP: lose 1").click()
    (key,) = (key for key in page.evaluate("Object.keys(localStorage)") if "outbox" in key)
    assert key.startswith(f"eda-outbox {Character.objects.get().owner_id} ")
    assert page.evaluate("window.isSameDocument")


def test_a_page_that_the_browser_restores_is_loaded_again(reader):
    with reader.page.expect_event("load"):
        reader.page.evaluate(
            "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
        )
    assert not reader.page.evaluate("window.isSameDocument")
