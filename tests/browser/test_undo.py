"""Undoing, where something rests on what is undone."""

import pytest

from characters.engine.entries import Award, Gain, Learn, Train
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.parties.awards import award
from tests.browser.visitor import DESKTOP, PHONE
from tests.cast import reloaded
from tests.parties.table import newcomer

pytestmark = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])


def test_a_player_chooses_what_goes_with_a_talent(visit, owner, bjorn, size):
    first = ("focus", "vigil", "combat-awareness")
    higher = ("cleave", "precision-strikes", "holy-aura", "spell-ward")
    talents = [Learn(talent=slug) for slug in (*first, *higher)]
    record_entries(bjorn, Intent(owner), [Award(xp=60), *talents])
    player = visit(owner, size)
    player.page.goto(f"/characters/{bjorn.pk}/history/")
    player.page.get_by_role("link", name="Learned Focus").click()
    player.sees("Rule of More")
    player.check("undo-ways")
    player.page.get_by_label("Learned Cleave (10 XP)").check()
    player.sees("You lose Focus and Cleave")
    player.check("undo-way-chosen")
    player.press("Undo")
    player.sees("Undid: Learned Focus; Learned Cleave")
    assert reloaded(bjorn).build.xp == 15


def test_a_gm_sees_who_has_spent_an_award(visit, party, gm, owner, bjorn, size):
    maren = newcomer(party)
    award(party, Intent(gm), [bjorn.pk, maren.pk], [Award(xp=5), Gain(item="mace")])
    record_entries(bjorn, Intent(owner), [Train(skill="athletics", points=2)])
    runner = visit(gm, size)
    runner.page.goto(f"/parties/{party.pk}/awards/")
    runner.page.get_by_role("link", name="Undo").click()
    runner.sees("2 XP of it has already been spent")
    runner.check("undo-award")
