"""A game session ends on the GM's screen, and its recap reaches a player's."""

from characters.operations.acting import Intent
from characters.operations.goals import add_goal
from characters.operations.parties.judging import edit_note
from characters.operations.parties.sample import NOTES, sample_party
from tests.parties.table import bring

PLOT = "# Debts\n- The *ferryman*, 4 sp\n- The abbot\n\n#### Omens\n> Three crows.\n\n<https://example.org>"


def test_an_evening_is_ended_told_and_rewarded(visit, viewport, gm, owner, bjorn):
    party = sample_party(Intent(gm))
    add_goal(bring(party, bjorn, "Olaf"), Intent(owner), "durable")
    edit_note(party, None, Intent(gm), NOTES, PLOT)
    runner, player = visit(gm, viewport), visit(owner, viewport)
    player.page.goto(f"/parties/{party.pk}/")
    runner.page.goto(f"/parties/{party.pk}/table/")
    runner.check("sessions-table")
    runner.press("Read and write")
    runner.sees("Three crows.")
    runner.check("sessions-notes")
    runner.press("Write about Bjorn")
    runner.type("Notes", "Owes the abbot")
    runner.press("Save")
    assert runner.page.url.endswith("/table/")

    runner.page.goto(f"/parties/{party.pk}/")
    runner.check("sessions-party")
    runner.press("End the session")
    runner.sees("XP short of Durable")
    runner.check("sessions-ended")
    runner.press("5 XP")
    player.sees("Everyone earned 5 XP (Session 2).")
    runner.press("1. The barrow at Crow Ford")
    runner.sees("The barrow wakes")
    runner.check("sessions-recap")
    runner.press("Copy as text")
    runner.press("Copy")
    runner.sees("Copied")
    runner.check("sessions-text")
