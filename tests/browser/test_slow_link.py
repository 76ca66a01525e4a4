"""What a player is told stays true and in sight when the link is slow or down."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.operations.acting import Intent
from characters.operations.drafts import choose_heritage, start_draft
from tests.browser.test_outbox import PHONE, all_sent, button, tap
from tests.browser.visitor import DESKTOP


@pytest.fixture
def open_page(visit, network, owner):
    def opened(route, subject, user=owner, viewport=PHONE):
        visitor = visit(user, viewport)
        visitor.page.goto(network.url + reverse(route, args=[subject.pk]))
        return visitor

    return opened


def test_a_refusal_follows_a_player_who_has_tapped_next(open_page, network, owner):
    draft = start_draft(Intent(owner), "a")
    choose_heritage(draft, Intent(owner), "noble")
    player = open_page("skills", draft)
    for skill in ("Stealth", "Riding", "Athletics"):
        player.press(skill)
    network.round_trip = 1.5
    tap(player.page, "Survival")
    player.page.locator(".onward > :last-child").click()
    player.page.wait_for_url("**/style/")
    expect(player.page.locator("#outbox .refused")).to_contain_text("Not done: Survival")


def test_use_one_counts_each_tap_and_a_switch_says_its_way(open_page, network, bjorn):
    player = open_page("play", bjorn)
    network.cut()
    tap(player.page, *["Use one Rations (1 day)"] * 2, "Prone", "Prone")
    expect(player.page.locator("#outbox li b")).to_have_text(
        ["Use one Rations (1 day) ×2", "Prone", "Prone (off)"]
    )
    network.mend()
    all_sent(player.page)
    expect(player.page.locator("#kit")).to_contain_text("Rations (1 day) × 3")


def test_the_journal_is_ready_for_another_entry_while_one_waits(open_page, network, bjorn):
    player = open_page("journal", bjorn)
    network.cut()
    player.type("What happened", "We met Maren.")
    tap(player.page, "Add to the journal")
    expect(player.page.locator("#id_text")).to_have_value("")
    expect(button(player.page, "Add to the journal")).not_to_have_attribute("aria-busy", "true")


def test_undo_is_offered_though_the_first_reply_was_lost(open_page, network, bjorn):
    player = open_page("advance", bjorn)
    player.press("Record XP", exact=False)
    player.type("XP earned", 5)
    player.settle()
    # The preview must not be the reply that is lost.
    player.page.wait_for_timeout(800)
    network.lose("reply", "POST")
    player.top.get_by_role("button", name="Record").click()
    expect(player.page.locator(".message").get_by_role("link", name="Undo")).to_have_count(1)
    assert [lost for method, _, lost in network.log if method == "POST"][-2:] == ["reply", None]


def test_a_gm_with_no_connection_keeps_the_dock_and_is_told_why(open_page, network, gm, party):
    runner = open_page("party_table", party, gm, DESKTOP)
    runner.press("Add a clock")
    runner.type("Name", "Dusk")
    runner.press("Add")
    network.cut()
    tap(runner.page, "Dusk: fill one")
    runner.sees("No connection. 1 change will be sent.")
    runner.page.get_by_role("link", name="Add a clock").click()
    runner.sees("That could not be opened.")
    runner.check("outbox-table")
    dock, bar = (runner.page.locator(part).bounding_box() for part in ("#dock", "#outbox"))
    assert dock["y"] + dock["height"] <= bar["y"] + 1
