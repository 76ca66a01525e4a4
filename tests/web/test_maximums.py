"""A change of maximum HP or IP moves the current value, but never from 0 and never below 1."""

from dataclasses import replace

import pytest

from characters.engine.entries import Adjust, Learn, Raise, Rechoose, Undo
from characters.engine.play.tending import change_pool
from characters.engine.state import HP_LOST, IP_LOST
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.playing import play, undo_move
from characters.operations.switches import set_own_switches


def lose(tab, hp=0, ip=0):
    record_entries(tab.character, Intent(tab.character.owner), [], {HP_LOST: hp, IP_LOST: ip})


def hp(tab):
    return tab.sheet.vitals.hp, tab.sheet.vitals.max_hp.value


@pytest.mark.parametrize(("left", "then"), [(70, 65), (30, 25), (6, 1), (5, 1), (2, 1), (0, 0)])
def test_undoing_an_adjustment_downs_nobody_and_the_preview_says_what_is_left(tab, left, then):
    tab.has(Adjust(target="hp", amount=5))
    lose(tab, hp=70 - left)
    page = tab.open("history").follow("Undo: Adjusted")
    assert (f"HP now {left} → {then}" in page.text_of("#preview")) == (0 < left < 70)
    page.press("Undo")
    assert hp(tab) == (then, 65)


@pytest.mark.parametrize(("lost", "then"), [(64, 6), (65, 0), (67, 0), (200, 0)])
def test_a_purchase_revives_nobody(tab, lost, then):
    lose(tab, hp=lost)
    tab.has(Learn(talent="endurance-training"), xp=5)
    assert hp(tab) == (then, 70)


@pytest.mark.parametrize(("lost", "raised", "undone"), [(20, 0, 0), (19, 2, 1)])
def test_ip_follows_its_maximum_likewise(tab, lost, raised, undone):
    lose(tab, ip=lost)
    tab.has(Raise(attribute="ins", points=2), xp=20)
    assert tab.sheet.vitals.ip == raised
    tab.has(Undo(entries=(len(tab.build.entries) - 1,)))
    assert tab.sheet.vitals.ip == undone


def test_a_house_rule_downs_nobody_and_revives_nobody(tab):
    lose(tab, hp=62)
    set_own_switches(tab.character, Intent(tab.character.owner), {"score_cap": 60})
    assert hp(tab) == (1, 60)
    lose(tab, hp=1)
    set_own_switches(tab.character, Intent(tab.character.owner), {"score_cap": 100})
    assert hp(tab) == (0, 65)


def test_a_frailer_lineage_downs_nobody(tab):
    frailest = min(tab.build.book.lineages.values(), key=lambda lineage: lineage.attributes["con"])
    lose(tab, hp=63)
    tab.has(Rechoose(choices=replace(tab.build.choices, lineage=frailest.slug)))
    assert hp(tab) == (1, frailest.attributes["con"])


def test_a_maximum_of_0_that_is_undone_leaves_hp_as_it_was(tab):
    lose(tab, hp=10)
    tab.has(Adjust(target="hp", amount=-100))
    assert hp(tab) == (0, 0)
    tab.has(Undo(entries=(5,)))
    assert hp(tab) == (55, 65)


def hurt(tab, amount):
    """Lose HP as a move at the table, and give what undoes that."""
    character, owner = tab.character, tab.character.owner
    line = play(character, Intent(owner), lambda record: change_pool(record, "hp", -amount))
    return lambda: undo_move(character, Intent(owner), line.pk)


def test_undoing_the_blow_that_downed_someone_leaves_no_trace_of_a_new_maximum(tab):
    undo_blow = hurt(tab, 65)
    tab.has(Learn(talent="endurance-training"), xp=5)
    undo_blow()
    assert hp(tab) == (70, 70)


@pytest.mark.parametrize(("last", "then"), [(8, 5), (2, 1)])
def test_undoing_a_wound_replays_a_lower_maximum_that_came_after_it(tab, last, then):
    tab.has(Adjust(target="hp", amount=5))
    hurt(tab, 68 - last)
    undo_wound = hurt(tab, last)
    tab.has(Undo(entries=(5,)))
    undo_wound()
    assert hp(tab) == (then, 65)
