"""An action goes by the particulars that the table gives: which weapon, how far, what damage."""

import pytest

from characters.engine.combat.combatants import ALONE
from characters.engine.combat.combats import Combat
from characters.engine.turn.menu import Menu
from tests.combat.arena import Arena, brute, hero


def duel():
    return Arena(a=hero("riposte", gear=["dagger", "short-sword"]), x=brute(), y=brute())


@pytest.mark.parametrize(("weapon", "name"), [("dagger", "Dagger"), ("short-sword", "Short Sword")])
def test_a_riposte_is_made_with_the_weapon_that_parried(weapon, name):
    fight = duel()
    fight.attack("x", "a", 45, 20, reaction=f"parry:{weapon}")
    assert fight.use("a", "riposte", "", 20).title == f"Riposte with {name} on X"


def test_of_two_ripostes_each_keeps_its_foe_and_its_weapon():
    fight = duel()
    fight.attack("x", "a", 45, 20, reaction="parry:dagger")
    fight.attack("y", "a", 45, 20, reaction="parry:short-sword")
    assert fight.use("a", "riposte", "y", 20).title == "Riposte with Short Sword on Y"
    assert fight.use("a", "riposte", "", 20).title == "Riposte with Dagger on X"


@pytest.mark.parametrize(("meters", "dealt"), [(None, 20), (50, 20), (14, 10), (5, 5), (4, 0)])
def test_a_throw_deals_5_for_every_whole_5_m(meters, dealt):
    fight = Arena(a=hero("far-throwing"), x=brute(defense=0))
    fight.use("a", "far-throwing", "x", 65, 48, meters=meters)
    assert fight["x"].hp == 40 - dealt


@pytest.mark.parametrize(
    ("told", "lost"), [({}, 8), ({"kind": "fire"}, 10), ({"direct": True}, 10)]
)
def test_a_hit_of_no_stated_kind_is_physical(told, lost):
    fight = Arena(a=hero("steel-resolve"))
    fight.take("a", damage=10, **told)
    assert fight["a"].hp == 65 - lost


def test_a_sword_is_listed_before_a_fist_that_is_a_little_likelier():
    tiles = Menu(Combat.alone(hero(gear=["short-sword"])), ALONE).leading
    assert [(tile.name, tile.chance) for tile in tiles[:2]] == [("Short Sword", 32), ("Fist", 35)]
