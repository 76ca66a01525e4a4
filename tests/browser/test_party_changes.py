"""A party changes, or goes to the bin, under the pages that its members have open."""

from playwright.sync_api import expect

from characters.operations.acting import Intent
from characters.operations.homebrew import take_in
from characters.operations.parties.judging import edit_note
from characters.operations.parties.sample import sample_party
from characters.operations.parties.seats import remove, set_gm
from tests import cast
from tests.homebrew.brews import FEN
from tests.parties.table import bring, newcomer, sheet_of


def test_a_party_goes_to_the_bin_and_comes_back_under_a_players_eyes(
    visit, viewport, gm, owner, bjorn
):
    party = sample_party(Intent(gm))
    take_in(party, Intent(gm), FEN, replacing=False)
    bring(party, bjorn, "Olaf")
    runner, player = visit(gm, viewport), visit(owner, viewport)
    player.page.goto(f"/parties/{party.pk}/")
    runner.page.goto(f"/parties/{party.pk}/members/")
    runner.press("Delete the party", exact=False)
    runner.check("party-delete")
    runner.press("Move to the bin")
    runner.sees("The Lantern Company is in the bin.")
    player.sees("A GM has moved this party to the bin")
    player.check("party-binned")
    runner.page.goto("/account/delete/")
    runner.check("account-delete")
    runner.page.goto("/bin/")
    runner.check("bin")
    runner.press("Delete for good", exact=False)
    runner.check("party-delete-for-good")
    assert b"Slippery" in runner.download(f"Download its homebrew and house rules : {party}")
    runner.page.keyboard.press("Escape")
    runner.press("Restore", exact=False)
    player.sees("Who is trained")


def test_a_demoted_gm_keeps_their_text_and_loses_the_notes(visit, party, gm, owner):
    seat = party.members.get(user=owner).pk
    set_gm(party, Intent(gm), seat, is_gm=True)
    edit_note(party, None, Intent(gm), "", "The well is poisoned")
    demoted = visit(owner)
    demoted.page.goto(f"/parties/{party.pk}/notes/")
    demoted.press("Write about Bjorn")
    demoted.type("Notes", "Owes money")
    set_gm(party, Intent(gm), seat, is_gm=False)
    demoted.sees("You play in this party")
    expect(demoted.page.get_by_text("The well is poisoned")).to_have_count(0)
    demoted.press("Save")
    expect(demoted.top).to_contain_text("That is for the GMs of this party")
    expect(demoted.top.get_by_label("Notes", exact=True)).to_have_value("Owes money")
    demoted.page.keyboard.press("Escape")
    demoted.check("party-demoted")
    remove(party, Intent(gm), seat)
    demoted.sees("You no longer have this party")
    expect(demoted.page.get_by_text("You play in this party")).to_be_hidden()


def test_a_namesake_joins_during_an_award_and_is_handed_nothing_by_one_tap(
    visit, viewport, party, gm, bjorn
):
    runner = visit(gm, viewport)
    runner.page.goto(f"/parties/{party.pk}/awards/")
    runner.type("XP each", 4)
    with runner.page.expect_response(f"**/parties/{party.pk}/awards/"):
        twin = newcomer(party, "bjorn", "Mia")
    runner.press("Award")
    runner.sees("Bjorn (Mia) joined while you were writing")
    runner.check("award-joined")
    runner.page.get_by_label("Bjorn (Mia)").check()
    runner.press("Award")
    assert (sheet_of(bjorn).xp, sheet_of(twin).xp) == (4, 4)

    bring(party, cast.stored(gm, cast.case("maren")))
    runner.page.goto(f"/parties/{party.pk}/members/")
    runner.press("Maren")
    runner.check("hand-over")
    expect(runner.top.locator(":checked")).to_have_count(0)
    runner.top.get_by_label("Mia").check()
    runner.press("Hand over for good")
    runner.sees("Maren now belongs to Mia.")
