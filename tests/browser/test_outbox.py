"""A tap shows at once and counts exactly once, whatever the network does."""

import errno
import random
from datetime import date

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.engine.combat.commands import Begin, End
from characters.engine.entries import Award
from characters.engine.journal import JournalText
from characters.engine.play.tending import change_pool
from characters.models import Character, LogLine
from characters.operations.acting import Intent
from characters.operations.drafts import choose_heritage, start_draft
from characters.operations.journal import add_journal_entry, edit_journal_entry
from characters.operations.playing import play
from characters.operations.table import run_command
from characters.queries.keepsakes import journal_of
from eda_site.hosting.outages import outage_response
from eda_site.models import User
from tests import cast
from tests.marrow import cast as marrow

PHONE = {"width": 390, "height": 780}
FORD = JournalText(date=date(2021, 3, 1), title="Ford", text="It rained.\nAll day.")


@pytest.fixture
def phone(visit, network, owner):
    """Open a page of the owner's through the proxy."""

    def open_page(route, *args, user=owner):
        player = visit(user, PHONE)
        player.page.goto(network.url + reverse(route, args=args))
        return player

    return open_page


@pytest.fixture
def noble(owner):
    draft = start_draft(Intent(owner), "a")
    choose_heritage(draft, Intent(owner), "noble")
    return draft


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).click()


def all_sent(page):
    stored = "Object.keys(localStorage).filter(key => key.startsWith('eda-outbox')).length"
    for _ in range(600):
        if not page.evaluate(stored):
            break
        page.wait_for_timeout(100)
    assert not page.evaluate(stored), page.locator("#outbox").text_content()
    expect(page.locator(".htmx-request, .sending")).to_have_count(0)


def hp(character):
    return cast.reloaded(character).sheet.vitals.hp


def shows_hp(page, left):
    expect(page.locator("#gauge-hp")).to_contain_text(f"{left}/65")


def test_a_counter_and_a_switch_change_with_no_answer_and_go_through_later(phone, network, bjorn):
    player = phone("play", bjorn.pk)
    page = player.page
    network.hang()
    tap(page, "HP: lose 1", "HP: lose 1", "Prone", "Blinded", "Blinded")
    assert "63/65" in page.locator("#gauge-hp").inner_text()
    network.cut()
    expect(page.locator("#dock nav")).to_contain_text("63 HP")
    expect(button(page, "Prone")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Blinded")).to_have_attribute("aria-pressed", "false")
    page.get_by_text("No connection. 5 changes will be sent.").click()
    player.sees("HP: lose 1 ×2")
    player.check("outbox-waiting")
    dock, bar = (page.locator(part).bounding_box() for part in ("#dock", "#outbox"))
    assert dock["y"] + dock["height"] <= bar["y"] + 1
    network.mend()
    all_sent(page)
    expect(page.locator("#outbox")).to_be_hidden()
    shows_hp(page, 63)
    ailments = [ailment.name for ailment in cast.reloaded(bjorn).sheet.ailments]
    assert (hp(bjorn), ailments) == (63, ["Prone"])


def test_a_guess_that_the_server_refuses_is_corrected_and_explained(phone, network, owner, bjorn):
    play(bjorn, Intent(owner), lambda record: change_pool(record, "hp", -1))
    player = phone("play", bjorn.pk)
    network.cut()
    play(bjorn, Intent(owner), lambda record: change_pool(record, "hp", 1))
    tap(player.page, "HP: gain 1", "HP: lose 1", "HP: lose 1")
    network.mend()
    refused = player.page.locator("#outbox .refused")
    expect(refused).to_contain_text("Not done: HP: gain 1")
    player.page.reload()
    expect(refused).to_contain_text("HP: already at its most.")
    tap(player.page, "Dismiss: HP: gain 1")
    all_sent(player.page)
    shows_hp(player.page, 63)


def test_a_roll_that_comes_too_late_is_told_in_the_bar_alone(phone, network, owner, bjorn):
    run_command(bjorn, Intent(owner), Begin())
    page = phone("play", bjorn.pk).page
    network.cut()
    tap(page, "Roll initiative", "HP: lose 1")
    run_command(bjorn, Intent(owner), End())
    network.mend()
    expect(page.locator("#outbox .refused")).to_contain_text("Not done: Roll initiative")
    tap(page, "Dismiss: Roll initiative")
    all_sent(page)
    shows_hp(page, 64)
    expect(page.locator("#panel")).to_be_hidden()


def test_a_hit_whose_reply_is_lost_counts_once(phone, network, bjorn):
    player = phone("play", bjorn.pk)
    player.press("HP 65/65")
    player.type("Amount", 7)
    network.lose("reply", "POST")
    tap(player.page, "Lose")
    shows_hp(player.page, 58)
    all_sent(player.page)
    assert [lost for method, _, lost in network.log if method == "POST"] == ["reply", None]
    assert hp(bjorn) == 58
    expect(player.page.locator(".message, #panel[open]")).to_have_count(0)


def test_marrows_counters_answer_at_once_and_count_once(phone, network, owner):
    wren = marrow.wren(owner)
    before = marrow.reloaded(wren).gauges["hp"]
    page = phone("sheet", wren.pk).page
    network.hang()
    for _ in range(2):
        tap(page, "HP: lose 1")
    assert page.locator("[data-reading=hp]").inner_text() == str(before.left - 2)
    network.lose("reply", "POST")
    network.mend()
    all_sent(page)
    assert marrow.reloaded(wren).gauges["hp"].left == before.left - 2


def test_a_gms_clock_answers_at_once_and_counts_once(phone, network, gm, party):
    runner = phone("party_table", party.pk, user=gm)
    runner.press("Add a clock")
    runner.type("Name", "Dusk")
    runner.press("Add")
    network.hang()
    tap(runner.page, "Dusk: fill one", "Dusk: fill one", "Dusk: fill one", "Dusk: empty one")
    assert runner.page.locator("#clocks .filled").count() == 2
    network.lose("reply", "POST")
    network.mend()
    all_sent(runner.page)
    runner.page.reload()
    expect(runner.page.locator("#clocks .filled")).to_have_count(2)


def test_a_first_save_whose_reply_is_lost_makes_one_draft_of_the_last_lineage(phone, network):
    users = User.objects.count()
    page = phone("new", user=None).page
    network.round_trip = 0.5
    network.lose("reply", "POST")
    page.locator("[name=lineage]").evaluate_all("([a, b, c]) => [a, b, c].forEach(d => d.click())")
    page.wait_for_url("**/create/body/")
    expect(page.locator("#so-far")).to_contain_text("Lineage C")
    assert Character.objects.get().pk in page.url
    page.go_back()
    page.wait_for_url(f"**/{Character.objects.get().pk}/create/lineage/")
    assert User.objects.count() == users + 1


def test_lineage_a_b_a_ends_as_a(phone, network, owner):
    draft = start_draft(Intent(owner), "c")
    page = phone("lineage", draft.pk).page
    network.round_trip = 0.5
    for slug in "aba":
        page.locator(f"[name=lineage][value={slug}]").click()
        assert page.locator("[name=lineage][aria-pressed=true]").get_attribute("value") == slug
    all_sent(page)
    assert cast.reloaded(draft).build.choices.lineage == "a"
    expect(page.locator(".message")).to_have_count(0)


def test_three_skills_and_next_on_a_slow_link_keep_three(phone, network, noble):
    page = phone("skills", noble.pk).page
    network.round_trip = 0.8
    tap(page, "Stealth", "Riding", "Athletics")
    page.locator(".onward > :last-child").click()
    expect(page.locator(".steps .done")).to_contain_text(["Skills"])
    all_sent(page)
    assert cast.reloaded(noble).build.choices.skills == ("stealth", "riding", "athletics")


def test_text_typed_just_before_leaving_is_kept(phone, network, noble):
    page = phone("heritage", noble.pk).page
    page.locator("#id_memento").fill("A bent key")
    page.locator(".onward > :last-child").click()
    page.wait_for_url("**/skills/")
    page.goto(network.url + reverse("life", args=[noble.pk]))
    network.loses = lambda method, path: "request" if method == "POST" else None
    page.get_by_label("Character's name").fill("Sedge")
    page.locator(".masthead").get_by_role("link", name="Characters").click()
    page.wait_for_url(network.url + "/")
    network.loses = lambda method, path: None
    expect(page.locator("main")).to_contain_text("Sedge")
    assert cast.reloaded(noble).build.choices.memento == "A bent key"


def test_typing_does_not_clash_with_its_own_earlier_saves(phone, network, noble):
    page = phone("life", noble.pk).page
    network.round_trip = 1
    for story in ("Born", "Born at sea", "Born at sea.\nRaised by nuns."):
        page.get_by_label("Course of Life").fill(story)
        page.wait_for_timeout(600)
    page.locator(".onward > :last-child").click()
    page.wait_for_url("**/equipment/")
    assert cast.reloaded(noble).persona.story == "Born at sea.\nRaised by nuns."


def test_previews_of_a_closed_panel_hold_up_no_tap(phone, network, bjorn):
    player = phone("play", bjorn.pk)
    player.press("Take a hit")
    network.round_trip = 0.6
    for damage in range(1, 5):
        player.type("Damage", damage)
        player.page.wait_for_timeout(120)
    tap(player.page, "Close", "HP: lose 1", "HP: lose 1")
    all_sent(player.page)
    assert hp(bjorn) == 63
    player.press("Take a hit")
    expect(player.page.locator("#panel")).to_be_visible()


def test_buy_tapped_again_on_a_slow_link_buys_once(phone, network, owner):
    bjorn = cast.stored(owner, cast.grown(cast.case("bjorn"), Award(xp=20)))
    player = phone("advance", bjorn.pk)
    player.press("Raise Strength", exact=False)
    network.round_trip = 2
    buy = button(player.page, "Raise for 10 XP")
    buy.click()
    expect(buy).to_have_attribute("aria-busy", "true")
    player.page.wait_for_timeout(500)
    buy.click()
    all_sent(player.page)
    assert cast.reloaded(bjorn).sheet.xp == 10


def test_a_tap_that_is_made_again_after_another_counts_again(phone, network, bjorn):
    page = phone("play", bjorn.pk).page
    network.cut()
    tap(page, "Start a fight", "HP: lose 1", "Start a fight")
    expect(page.locator("#outbox")).to_contain_text("3 changes will be sent.")


def test_a_plain_button_counts_again_with_no_signal_and_can_be_cancelled(phone, network, bjorn):
    run_command(bjorn, Intent(bjorn.owner), Begin())
    player = phone("play", bjorn.pk)
    page, bar = player.page, player.page.locator("#outbox")
    network.cut()
    tap(page, "Move")
    page.get_by_text("No connection. 1 change will be sent.").click()
    # It has been tried, so it may have arrived.
    expect(bar.get_by_role("button")).to_have_count(0)
    button(page, "Move").dispatch_event("click")
    for _ in range(2):
        button(page, "HP: lose 1").dispatch_event("click")
    player.sees("Move ×2")
    tap(page, "Cancel one: HP: lose 1")
    shows_hp(page, 64)
    network.mend()
    all_sent(page)
    posts = [path for method, path, lost in network.log if method == "POST" and not lost]
    assert (len(posts), hp(bjorn)) == (3, 64)


def test_the_bar_names_the_cause_of_an_outage(phone, bjorn):
    player = phone("play", bjorn.pk)
    full = outage_response(OSError(errno.ENOSPC, "No space left"))
    reply = {"status": 503, "body": full.text, "headers": dict(full.headers)}
    player.page.route("**/tap/", lambda route: route.fulfill(**reply))
    tap(player.page, "HP: lose 1")
    player.sees("The server's disk is full, or cannot be written. 1 change will be sent.")


def test_a_tap_makes_only_the_tabs_that_showed_it_fetch_again(phone, network, bjorn):
    page = phone("play", bjorn.pk).page
    twin, reader = page.context.new_page(), page.context.new_page()
    twin.goto(page.url)
    reader.goto(network.url + reverse("rules"))
    tap(page, "HP: lose 1")
    all_sent(page)
    expect(twin.locator("#latest")).to_contain_text("HP")
    assert [path for _, path, _ in network.log].count(reverse("rules")) == 1


def test_signing_in_warns_of_unsaved_text_and_hands_it_back(phone, network, bjorn):
    player = phone("journal", bjorn.pk)
    player.type("What happened", "Half a thought")
    player.page.on("dialog", lambda dialog: dialog.accept())
    player.page.goto(network.url + reverse("sign_in"))
    player.sees("Signing in to another account throws them away.")
    expect(player.page.get_by_label("What you typed")).to_have_value("Half a thought")
    player.check("sign-in-unsent")


@pytest.mark.parametrize(
    "reply",
    [
        {"status": 200, "body": "<h1>Accept the terms to use this wifi</h1>"},
        {"status": 503, "body": '<p id="trouble">Busy</p>', "headers": {"Retry-After": "1"}},
    ],
    ids=["wifi-sign-in", "outage"],
)
def test_a_tap_waits_until_the_site_itself_can_answer(phone, bjorn, reply):
    page = phone("play", bjorn.pk).page
    page.route("**/tap/", lambda route: route.fulfill(**reply), times=3)
    tap(page, "HP: lose 1")
    all_sent(page)
    assert hp(bjorn) == 64


def test_the_journal_is_written_and_edited_with_no_signal(phone, network, owner, bjorn):
    add_journal_entry(bjorn, Intent(owner), FORD)
    player = phone("journal", bjorn.pk)
    page = player.page
    network.cut()
    for text in ("We met Maren.", "She lied."):
        player.type("What happened", text)
        tap(page, "Add to the journal")
        expect(page.locator("#id_text")).to_have_value("")
    expect(page.locator("main .unsent")).to_contain_text(["She lied.", "We met Maren."])
    player.check("journal-unsent")
    for before, after in ((FORD.text, "It snowed."), ("It snowed.", "It hailed.")):
        player.press("Edit : Ford")
        expect(page.locator("#edit_text")).to_have_value(before)
        player.type("What happened", after)
        tap(page, "Save")
        expect(page.locator("#panel")).to_be_hidden()
    network.mend()
    all_sent(page)
    assert [entry.text for entry in journal_of(bjorn)] == [
        "It hailed.",
        "We met Maren.",
        "She lied.",
    ]
    player.sees("It hailed.")
    expect(page.locator(".unsent")).to_have_count(0)
    assert page.evaluate("localStorage.length") == 0


def test_text_that_is_refused_late_is_handed_back(phone, network, owner, bjorn):
    entry = add_journal_entry(bjorn, Intent(owner), FORD)
    player = phone("journal", bjorn.pk)
    network.cut()
    player.press("Edit : Ford")
    player.type("What happened", "It <b>snowed</b>.")
    tap(player.page, "Save")
    expect(player.page.locator("#panel")).to_be_hidden()
    newer = JournalText(date=FORD.date, title="Ford", text="It hailed.")
    edit_journal_entry(bjorn, Intent(owner), entry.pk, FORD, newer)
    network.mend()
    player.sees("changed somewhere else")
    expect(player.page.get_by_label("What you typed")).to_have_value("Ford\n\nIt <b>snowed</b>.")
    player.check("outbox-refused")
    assert journal_of(bjorn) == (newer,)


def test_signing_out_warns_and_clears_what_is_waiting(phone, network, bjorn):
    player = phone("play", bjorn.pk)
    network.loses = lambda method, path: "request" if path.endswith("/tap/") else None
    tap(player.page, "HP: lose 1")
    player.page.goto(network.url + reverse("sign_out"))
    player.sees("Signing out throws them away.")
    for box in player.page.locator("main [type=checkbox]").all():
        box.check()
    player.press("Sign out")
    player.page.wait_for_url(network.url + "/")
    assert (player.page.evaluate("localStorage.length"), hp(bjorn)) == (0, 65)


def test_a_waiting_tap_is_not_sent_as_the_next_user(phone, network, gm, party, bjorn):
    player = phone("play", bjorn.pk)
    network.cut()
    tap(player.page, "HP: lose 1")
    player.become(cast.client_of(gm))
    network.mend()
    expect(player.page.locator(".refused, .message.error").first).to_be_visible()
    assert (player.page.evaluate("localStorage.length"), hp(bjorn)) == (0, 65)


@pytest.mark.parametrize("scroll", [0, 400, 9999])
def test_an_error_covers_neither_next_nor_the_tabs(phone, noble, bjorn, scroll):
    for route, character, refused, needed in (
        ("skills", noble, ("Stealth", "Riding", "Athletics", "Survival"), ".onward"),
        ("play", bjorn, ("HP: gain 1",), ".tabs"),
    ):
        player = phone(route, character.pk)
        for name in refused:
            player.press(name)
        player.page.evaluate(f"scrollTo({{ top: {scroll}, behavior: 'instant' }})")
        message = player.page.locator(".message.error")
        expect(message).to_be_in_viewport()
        one, other = message.bounding_box(), player.page.locator(needed).bounding_box()
        assert one["y"] >= other["y"] + other["height"] or other["y"] >= one["y"] + one["height"]
        tap(player.page, "Dismiss")
        expect(message).to_have_count(0)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_server_ends_with_exactly_what_was_done(phone, network, owner, bjorn, seed):
    """Two tabs tap, type, reload and wander while the network does its worst."""
    player, weather = random.Random(seed), random.Random(-seed)
    first = phone("play", bjorn.pk).page
    second = first.context.new_page()
    second.goto(first.url)
    journal = first.context.new_page()
    journal.goto(network.url + reverse("journal", args=[bjorn.pk]))
    fates = ["request", "reply", None, None, None]
    network.loses = lambda method, path: weather.choice(fates) if method == "POST" else None
    moves, left, entries = [], 65, []

    for step in range(40):
        network.round_trip = player.choice([0, 0.05, 0.3])
        if step in (8, 26):
            network.cut()
        elif step in (16, 32):
            network.mend()
        page = player.choice([first, second])
        deed = player.choice(["lose", "lose", "lose", "gain", "write", "reload", "wander"])
        if deed == "write" and journal.locator("#id_text").input_value() == "":
            entries.append(f"Entry {step}: Åsa & <Maren>\nowe 3 + 4 = 7%")
            journal.locator("#id_text").fill(entries[-1])
            tap(journal, "Add to the journal")
        elif deed in ("reload", "wander") and network.is_up():
            if deed == "wander":
                page.goto(network.url + reverse("rules"))
            page.goto(network.url + reverse("play", args=[bjorn.pk]))
        else:
            change = 1 if deed == "gain" and left < 65 else -1
            tap(page, "HP: gain 1" if change > 0 else "HP: lose 1")
            moves.append(f"HP {left} → {left + change}.")
            left += change

    all_sent(first)
    assert {lost for method, _, lost in network.log if method == "POST"} == set(fates)
    lines = LogLine.objects.filter(character=bjorn).order_by("pk")
    assert [line.report["lines"][0] for line in lines] == moves
    assert entries
    assert [entry.text for entry in journal_of(bjorn)] == entries
    for page in (first, second):
        shows_hp(page, left)
    assert hp(bjorn) == left
