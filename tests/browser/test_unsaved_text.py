"""Prose that is being typed outlasts a closed panel and a reload, until it is saved."""

from datetime import date

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from characters.engine.journal import JournalText
from characters.operations.acting import Intent
from characters.operations.drafts import start_draft
from characters.operations.journal import add_journal_entry, edit_journal_entry
from characters.queries.keepsakes import journal_of
from characters.queries.records import record_of
from tests import cast
from tests.browser.visitor import PHONE

BACK = "Your unsaved text is back."
PROSE = "We crossed at <b>dusk</b>.\n\nMaren owes the ferryman a song."
FORD, MILL = (
    JournalText(date=date(2021, 3, day), title=title, text="It rained.")
    for day, title in enumerate(("Ford", "Mill"), 1)
)


def opening(visit, user, address, *options, **more):
    player = visit(user, *options, **more)
    player.page.on("dialog", lambda warning: warning.accept())
    player.page.goto(address)
    return player


def prose(player):
    return player.top.locator("textarea").first


def stored(player):
    return player.page.evaluate("Object.values(localStorage).join()")


def has_no_notice(player):
    expect(player.top.locator("[id^=unsaved-]")).to_have_count(0)


@pytest.fixture
def ford(owner, bjorn):
    add_journal_entry(bjorn, Intent(owner), MILL)
    return add_journal_entry(bjorn, Intent(owner), FORD)


@pytest.fixture
def writer(visit, owner, bjorn, ford):
    return opening(visit, owner, reverse("journal", args=[bjorn.pk]), PHONE)


@pytest.mark.parametrize("way", ["Escape", "cross", "reload"])
def test_an_edit_is_there_on_reopening_and_forgotten_once_saved(writer, bjorn, way):
    writer.press("Edit : Ford")
    writer.type("Title", "The ford")
    prose(writer).fill(PROSE)
    if way == "Escape":
        writer.page.keyboard.press("Escape")
    elif way == "cross":
        writer.press("Close")
    else:
        writer.page.reload()
    expect(prose(writer)).to_have_value("")
    writer.press("Edit : Mill")
    expect(prose(writer)).to_have_value("It rained.")
    has_no_notice(writer)
    writer.press("Close")

    writer.press("Edit : Ford")
    writer.sees(BACK)
    writer.check("unsaved-text")
    writer.press("Save")
    assert journal_of(bjorn)[0] == JournalText(date=FORD.date, title="The ford", text=PROSE)
    assert stored(writer) == ""


def test_a_tap_beside_the_panel_loses_nothing(writer):
    writer.press("Edit : Ford")
    prose(writer).fill(PROSE)
    writer.page.mouse.click(2, 2)
    expect(prose(writer)).to_have_value(PROSE)


def test_discarding_brings_back_the_saved_text_for_good(writer):
    writer.press("Edit : Ford")
    prose(writer).fill(PROSE)
    writer.press("Close")
    writer.press("Edit : Ford")
    writer.press("Discard it")
    expect(prose(writer)).to_have_value("It rained.")
    expect(prose(writer)).to_be_focused()
    has_no_notice(writer)
    assert stored(writer) == ""


def test_a_new_entry_outlasts_a_reload_and_stays_its_characters(writer, owner, bjorn):
    prose(writer).fill(PROSE)
    twin = cast.stored(owner, cast.case("bjorn"))
    writer.page.goto(reverse("journal", args=[twin.pk]))
    expect(prose(writer)).to_have_value("")

    writer.page.goto(reverse("journal", args=[bjorn.pk], query={"page": 1}))
    expect(prose(writer)).to_have_value(PROSE)
    writer.press("Edit : Mill")
    writer.press("Save")
    writer.sees(BACK)
    writer.press("Add to the journal")
    expect(prose(writer)).to_have_value("")
    has_no_notice(writer)
    assert (journal_of(bjorn)[-1].text, stored(writer)) == (PROSE, "")


@pytest.mark.parametrize(
    ("choice", "text"), [("Use this text", PROSE), ("Discard this text", "It snowed.")]
)
def test_text_saved_elsewhere_meanwhile_stays_until_the_player_chooses(
    writer, owner, bjorn, ford, choice, text
):
    writer.press("Edit : Ford")
    prose(writer).fill(PROSE)
    writer.press("Close")
    newer = JournalText(date=FORD.date, title="Ford", text="It snowed.")
    edit_journal_entry(bjorn, Intent(owner), ford.pk, FORD, newer)
    for _ in range(2):
        writer.page.reload()
        writer.press("Edit : Ford")
        expect(prose(writer)).to_have_value("It snowed.")
        writer.sees("We crossed at <b>dusk</b>.")
    writer.check("unsaved-text-clash")
    writer.press(choice)
    writer.press("Save")
    assert (journal_of(bjorn)[0].text, stored(writer)) == (text, "")


def test_a_refused_form_keeps_its_text(writer):
    writer.press("Edit : Ford")
    prose(writer).fill(PROSE)
    writer.top.locator("[name=date]").evaluate("day => { day.value = ''; day.required = false }")
    writer.press("Save")
    writer.sees("This field is required")
    writer.page.reload()
    writer.press("Edit : Ford")
    expect(prose(writer)).to_have_value(PROSE)


@pytest.mark.parametrize("successor", ["nobody", "stranger"])
def test_the_text_goes_with_its_writer_where_the_browser_clears_nothing_itself(
    writer, stranger, successor
):
    prose(writer).fill(PROSE)
    assert "ferryman" in stored(writer)
    writer.become(cast.client_of(stranger) if successor == "stranger" else Client())
    writer.page.goto("/")
    assert stored(writer) == ""


def test_signing_out_clears_it(writer):
    prose(writer).fill(PROSE)
    writer.page.goto(reverse("sign_out"))
    assert "ferryman" in stored(writer)
    for box in writer.page.locator("main [type=checkbox]").all():
        box.check()
    writer.press("Sign out")
    writer.page.wait_for_url("/")
    assert stored(writer) == ""


def test_a_browser_without_storage_still_warns_and_saves(writer, bjorn):
    refuse = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
    writer.page.add_init_script(refuse)
    writer.page.reload()
    prose(writer).fill(PROSE)
    leave = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert writer.page.evaluate(leave)
    writer.press("Add to the journal")
    assert not writer.page.evaluate(leave)
    assert journal_of(bjorn)[-1].text == PROSE


def test_every_other_kind_of_prose_outlasts_a_reload(visit, owner, gm, party, bjorn):
    of_bjorn = [party.pk, bjorn.pk]
    places = {
        owner: [
            reverse("story", args=[bjorn.pk]),
            f"/characters/{bjorn.pk}/do/custom/",
            f"/characters/{bjorn.pk}/do/custom/?item=memento",
        ],
        gm: [
            reverse("party_note", args=[party.pk]),
            reverse("party_character_note", args=of_bjorn),
            reverse("party_send_back", args=of_bjorn),
            reverse("homebrew_new", args=[party.pk, "talent"]),
            reverse("homebrew_new", args=[party.pk, "spell"]),
        ],
    }
    for user, addresses in places.items():
        player = opening(visit, user, "/")
        for address in addresses:
            player.page.goto(address)
            has_no_notice(player)
            prose(player).fill(address)
        for address in addresses:
            player.page.goto(address)
            player.sees(BACK)
            expect(prose(player)).to_have_value(address)


def test_a_preview_is_not_a_save(visit, gm, party):
    runner = opening(visit, gm, reverse("homebrew_new", args=[party.pk, "talent"]))
    runner.type("Name", "Oak Heart")
    prose(runner).fill(PROSE)
    runner.press("Add to effects")
    with runner.page.expect_response(lambda reply: reply.request.method == "POST"):
        runner.page.reload()
    runner.settle()
    expect(prose(runner)).to_have_value(PROSE)
    runner.sees(BACK)
    runner.check("unsaved-text-homebrew")
    runner.page.get_by_label("Action", exact=True).select_option("Passive")
    runner.type("Tier", 1)
    runner.page.locator("#field-id_tags summary").click()
    runner.page.get_by_label("General", exact=True).check()
    runner.press("Save talent")
    runner.sees("Oak Heart is in")
    assert stored(runner) == ""


def test_a_row_added_with_no_signal_does_not_cost_the_text(visit, gm, party):
    runner = opening(visit, gm, reverse("homebrew_new", args=[party.pk, "talent"]))
    address = runner.page.url
    runner.page.route(
        address,
        lambda route: route.abort() if route.request.method == "POST" else route.continue_(),
    )
    prose(runner).fill(PROSE)
    runner.page.get_by_role("button", name="Add to effects", exact=True).click()
    runner.sees("No connection")
    runner.page.goto("/")
    runner.page.unroute(address)
    expect(runner.page.locator("#outbox details")).to_be_hidden()
    runner.page.goto(address)
    expect(prose(runner)).to_have_value(PROSE)


def test_a_step_that_saves_as_one_types_sends_the_text_after_a_reload(visit, owner):
    draft = start_draft(Intent(owner), "a")
    player = opening(visit, owner, f"/characters/{draft.pk}/create/life/")
    player.page.route(
        "**/life/",
        lambda route: route.abort() if route.request.method == "POST" else route.continue_(),
    )
    prose(player).fill(PROSE)
    player.sees("No connection")
    player.page.reload()
    expect(prose(player)).to_have_value(PROSE)
    player.type("Character's name", "Sedge")
    has_no_notice(player)
    player.page.unroute("**/life/")
    expect(player.page.locator("[name=seen_name]")).to_have_value("Sedge")
    draft.refresh_from_db()
    assert (record_of(draft).persona.story, stored(player)) == (PROSE, "")
