"""A GM and a player, each at a browser of their own."""

import pytest
from playwright.sync_api import expect

from characters.engine.entries import Award
from characters.engine.state import HP_LOST
from characters.models import Party
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.parties.judging import edit_note
from characters.operations.parties.sample import sample_party
from characters.operations.parties.seats import remove
from characters.queries.keepsakes import journal_of
from tests import cast
from tests.browser.visitor import DESKTOP, PHONE


def test_an_award_arrives_while_the_player_is_typing(visit, party, gm, owner, bjorn):
    runner, player = visit(gm), visit(owner, PHONE)
    player.page.goto(f"/characters/{bjorn.pk}/journal/")
    box = player.page.get_by_label("What happened")
    box.click()
    player.page.keyboard.type("We found the  at dusk")
    for _ in " at dusk":
        player.page.keyboard.press("ArrowLeft")

    runner.page.goto(f"/parties/{party.pk}/awards/")
    runner.type("XP each", 7)
    runner.press("Award")
    runner.sees("Bjorn: +7 XP.")

    player.sees("7 unspent XP")
    expect(box).to_be_focused()
    player.page.keyboard.type("barrow")
    player.press("Add to the journal")
    assert [jotting.text for jotting in journal_of(bjorn)] == ["We found the barrow at dusk"]


def test_a_refresh_keeps_a_half_filled_award_and_its_error(visit, party, gm):
    runner = visit(gm)
    runner.page.goto(f"/parties/{party.pk}/awards/")
    runner.type("XP each", -3)
    runner.press("Award")
    runner.sees("Bjorn: Takes 3 XP")
    runner.type("What it is for", "A curse")
    mark = runner.page.locator("[data-poll]")
    seen = mark.get_attribute("data-poll")
    edit_note(party, None, Intent(gm), "", "From another tab")
    expect(mark).not_to_have_attribute("data-poll", seen)
    runner.sees("Bjorn: Takes 3 XP")
    expect(runner.page.get_by_label("XP each")).to_have_value("-3")
    expect(runner.page.get_by_label("What it is for")).to_have_value("A curse")


def test_the_screen_follows_a_change_and_says_when_it_cannot(visit, party, gm, owner, bjorn):
    runner = visit(gm)
    runner.page.goto(f"/parties/{party.pk}/")
    record_entries(bjorn, Intent(owner), [Award(xp=1)], {HP_LOST: 6})
    runner.sees("59/65")
    runner.page.context.set_offline(True)
    runner.sees("This page has stopped updating")
    runner.page.context.set_offline(False)
    expect(runner.page.locator("#poll")).to_be_hidden()


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"]
)
def test_a_gm_and_a_newcomer_walk_the_partys_pages(visit, viewport, scheme):
    party = sample_party(Intent(gm := cast.guest()))
    runner = visit(gm, viewport, color_scheme=scheme)
    runner.page.goto(f"/parties/{party.pk}/")
    runner.check("party")
    runner.press("Review", exact=False)
    runner.check("party-review")
    runner.press("‹ Party")
    for link in ("Awards", "Prepare", "Notes", "Setup"):
        runner.press(link)
        runner.check(f"party-{link.lower()}")

    runner.press("House rules")
    runner.page.get_by_label("Dodge, Parry and Block need their talents").check()
    runner.sees("70 → none")
    runner.check("party-house-rules")
    runner.press("Save the house rules")
    assert Party.objects.get().options["defenses_need_talents"]

    newcomer = visit(cast.stored(cast.guest(), cast.case("bjorn")).owner, viewport)
    newcomer.page.goto(f"/invite/{party.invite}/")
    newcomer.check("party-invite")
    newcomer.type("Your name", "Olaf")
    newcomer.press("Join the party")
    newcomer.sees("65 → none")
    newcomer.check("party-join")
    newcomer.press("Bring Bjorn")

    runner.press("Party")
    runner.press("Review", exact=False)
    runner.press("Adjust a number of Bjorn")
    runner.top.get_by_label("Number").select_option("HP")
    runner.type("By", 5)
    runner.type("Reason", "Blessed")
    runner.sees("65 → 70")
    runner.check("party-adjust")
    runner.press("Adjust")
    newcomer.sees("70/70")


def test_the_partys_pdf_shows_its_progress_until_it_can_be_downloaded(visit, party, gm):
    runner = visit(gm)
    runner.page.goto(f"/parties/{party.pk}/print/")
    runner.check("party-print")
    runner.page.get_by_role("button", name="Make the PDF").click()
    ready = runner.page.get_by_role("link", name="Download the PDF")
    expect(ready).to_be_visible(timeout=90_000)
    with runner.page.expect_download() as download:
        ready.click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_refused_award_shows_why_on_a_phone(visit, party, gm):
    runner = visit(gm, {"width": 360, "height": 480})
    runner.page.goto(f"/parties/{party.pk}/awards/")
    runner.type("XP each", -500)
    runner.page.locator("#own-awards").evaluate("card => card.scrollIntoView({block: 'end'})")
    runner.press("Award")
    expect(runner.page.locator("#award [role=alert]")).to_be_in_viewport(ratio=0.9)


def test_a_double_tap_on_award_keeps_its_undo(visit, party, gm, bjorn):
    runner = visit(gm, PHONE)
    runner.page.goto(f"/parties/{party.pk}/awards/")
    runner.type("XP each", 7)
    posts = []
    runner.page.on("request", lambda request: posts.append(request.method == "POST"))
    runner.page.locator("#award .primary").evaluate("b => { b.click(); b.click() }")
    runner.sees("Bjorn: +7 XP.")
    runner.settle()
    runner.page.locator("#messages").get_by_role("link", name="Undo").click()
    expect(runner.page.locator("#panel")).to_be_visible()
    assert (sum(posts), cast.reloaded(bjorn).sheet.xp) == (1, 7)


def test_an_open_page_says_when_its_party_or_character_is_lost(visit, party, gm, owner, bjorn):
    player, runner = visit(owner, PHONE), visit(gm)
    player.page.goto(f"/parties/{party.pk}/")
    runner.page.goto(f"/characters/{bjorn.pk}/")
    remove(party, Intent(gm), party.members.get(user=owner).pk)
    for visitor, what in (player, "party"), (runner, "character"):
        visitor.sees(f"You no longer have this {what}")
        expect(visitor.page.get_by_text("Check your connection")).to_be_hidden()
    player.check("party-lost")

    runner.page.goto(f"/parties/{party.pk}/")
    runner.page.context.clear_cookies()
    runner.sees("or you were signed out")
