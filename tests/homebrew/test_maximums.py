"""Homebrew that changes maximum HP downs nobody and revives nobody."""

from dataclasses import replace

import pytest

from characters.engine.entries import Drop, Gain
from characters.engine.play.tending import change_lasting
from characters.engine.state import HP_LOST
from characters.operations.acting import Intent
from characters.operations.history import record_entries, set_equipped
from characters.operations.homebrew import take_in
from characters.operations.playing import play, undo_move
from rules.book import Item
from rules.effects import Add
from rules.homebrew import Homebrew, Pack
from tests.parties.table import fresh, sheet_of, write
from tests.web.doing import Tab

TORC = Item(slug="torc", name="Torc", kind="relic", effects=(Add(targets=("hp",), amount=10),))


def offer(party, gm, item):
    take_in(party, Intent(gm), Pack(homebrew=Homebrew.of([item]).in_pack("x")), replacing=True)


def wear(character, on):
    set_equipped(fresh(character), Intent(character.owner), "torc", on=on)


def hp(character):
    vitals = sheet_of(character).vitals
    return vitals.hp, vitals.max_hp.value


def lose(character, amount):
    record_entries(fresh(character), Intent(character.owner), [], {HP_LOST: amount})


@pytest.fixture
def wearer(party, gm, bjorn):
    """Bjorn at 2 of 75 HP, of which the torc gives 10."""
    offer(party, gm, TORC)
    write(bjorn, Gain(item="torc"))
    wear(bjorn, on=True)
    lose(bjorn, 73)
    assert hp(bjorn) == (2, 75)
    return bjorn


def test_taking_gear_off_and_putting_it_on(wearer):
    wear(wearer, on=False)
    assert hp(wearer) == (1, 65)
    lose(wearer, 1)
    wear(wearer, on=True)
    assert hp(wearer) == (0, 75)


def test_dropping_gear(wearer):
    write(wearer, Drop(item="torc"))
    assert hp(wearer) == (1, 65)


def test_renaming_gear_changes_nothing(wearer):
    Tab(wearer).propose("custom", item="torc").press("Save", name="Mine")
    assert (hp(wearer), sheet_of(wearer).gear[-1].item.name) == ((2, 75), "Mine")


def test_the_gm_changing_the_rule(wearer, party, gm):
    offer(party, gm, replace(TORC, effects=()))
    assert hp(wearer) == (1, 65)
    lose(wearer, 1)
    offer(party, gm, TORC)
    assert hp(wearer) == (0, 75)


def test_ending_a_lasting_effect_and_undoing_that(party, gm, bjorn):
    offer(party, gm, replace(TORC, effects=(), lasting=TORC.effects))
    record_entries(fresh(bjorn), Intent(bjorn.owner), [Gain(item="torc")], {"lasting:torc": 1})
    lose(bjorn, 73)
    line = play(bjorn, Intent(bjorn.owner), lambda record: change_lasting(record, "torc", -1))
    assert hp(bjorn) == (1, 65)
    undo_move(bjorn, Intent(bjorn.owner), line.pk)
    assert hp(bjorn) == (2, 75)
