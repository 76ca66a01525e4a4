"""The book's example of combat, three companions against three wolves, with its kept dice.

A wolf has 12 HP and Defense 1, and bites for 6. Where our rulings part from the book, the test's
name says how.
"""

import pytest

from characters.engine.dice import Check, resolve
from characters.engine.entries import Adjust, Unlock
from characters.engine.play.hits import damage_through
from characters.engine.play.tending import change_condition
from tests.play.table import after, first, rolled, seated, struck

SWORD, AXE = "attack:long-sword:one-handed", "attack:hand-axe:one-handed"
BOW = "attack:short-bow:marksmanship"
BITE = 6


@pytest.fixture
def bjorn():
    gear = ("long-sword", "chain-mail", "round-shield")
    return seated(*gear, entries=[Unlock(skill="shields")], xp=5)


@pytest.fixture
def astrid():
    agi_75 = Adjust(target="attribute:agi", amount=5)
    return seated("short-bow", lineage="c", style="marksmanship", entries=[agi_75])


@pytest.fixture
def erik():
    agi_50 = Adjust(target="attribute:agi", amount=-10)
    return seated("hand-axe", lineage="e", entries=[agi_50])


class Wolf:
    hp, bleeding = 12, False

    def suffer(self, attack):
        dealt = int(attack.report.upshot.removesuffix(" damage"))
        through = damage_through(dealt, 1 - 2 * self.bleeding)
        self.hp, self.bleeding = max(self.hp - through, 0), True
        return through, self.hp


def test_the_fight_comes_out_as_in_the_book(bjorn, astrid, erik):
    one, two, three = Wolf(), Wolf(), Wolf()
    initiative = [(bjorn, 42), (erik, 28), (astrid, 81)]
    turns = [rolled(who, "initiative", thrown).report.upshot for who, thrown in initiative]
    assert turns == ["Vanguard", "Vanguard", "Rearguard"]

    bjorn = after(bjorn, change_condition(bjorn, "evasive", 1))
    assert one.suffer(rolled(bjorn, SWORD, 25)) == (8, 4)
    for reaction, thrown in ("block", 30), ("dodge", 42), ("block", 60):
        bite = struck(bjorn, BITE, thrown, reaction=reaction)
        assert (first(bite)[2], bite.report.upshot) == ("success", "No damage")
        bjorn = after(bjorn, bite)
    assert (bjorn.sheet.vitals.hp, bjorn.sheet.vitals.reactions_left) == (65, 3)
    assert one.suffer(rolled(astrid, BOW, 15)) == (8, 0)

    assert two.suffer(rolled(bjorn, SWORD, 45)) == (10, 2)
    assert two.suffer(rolled(bjorn, SWORD, 30, second=True)) == (11, 0)
    assert three.suffer(rolled(erik, AXE, 35)) == (8, 4)
    parry = struck(erik, BITE, 40, reaction="parry:hand-axe")
    assert "Parried: 6 − 6 Hand Axe − 4 DoS = −4." in parry.report.lines
    assert parry.differences == {"reactions-spent": 1}
    assert three.suffer(rolled(astrid, BOW, 32)) == (10, 0)


def test_we_swap_astrids_dice_where_the_book_rolls_twice(astrid):
    helped = rolled(astrid, BOW, 15, edge="advantage")
    assert (first(helped), helped.report.upshot) == ((75, 51, "success", 5), "11 damage")


def test_we_count_the_evasive_stance_that_the_book_forgets(bjorn):
    evasive = after(bjorn, change_condition(bjorn, "evasive", 1))
    # The book's reductions of 7 and 10 are those of a Bjorn who is not Evasive.
    assert struck(bjorn, 12, 60, reaction="block").differences["hp-lost"] == 12 - 10
    assert struck(evasive, 12, 60, reaction="block").report.upshot == "No damage"


def test_we_read_the_first_wolfs_55_as_critical():
    assert resolve(Check(55), 55).outcome == "critical"


def test_we_add_dos_to_a_bite_so_that_one_gets_past_eriks_parry(erik):
    bite = struck(erik, BITE + resolve(Check(55), 50).dos, 40, reaction="parry:hand-axe")
    assert bite.report.upshot == "1 damage taken"
