"""A hit or an offer counts once, however late it is answered."""

from characters.engine.combat import commands
from rules.actions import Give, TriggerEffect
from rules.book import CreatureAbility
from tests.combat.arena import Arena, brute, hero


def leech():
    drinks = TriggerEffect(moments=("hit",), automatic=True, then=(Give(what="hp", amount=3),))
    fight = Arena(a=hero(), x=brute(abilities=(CreatureAbility(name="Drink", effects=(drinks,)),)))
    fight.adjust("x", "hp", -20)
    fight.attack("x", "a", 45)
    assert fight["x"].hp == 23
    return fight


def test_a_late_reaction_that_fails_gives_the_attacker_nothing_more():
    (fight := leech()).take("a", 98, reaction="dodge")
    assert fight["x"].hp == 23


def test_a_late_dodge_takes_back_what_the_hit_gave_the_attacker():
    (fight := leech()).take("a", 12, reaction="dodge")
    assert (fight["a"].hp, fight["x"].hp) == (65, 20)


def test_a_discarded_kill_leaves_nothing_on_offer():
    fight = Arena(a=hero("cleave", gear=["great-sword"]), x=brute(hp=1), y=brute())
    fight.attack("a", "x", 12)
    assert fight.offers("a") == ["Cleave"]
    fight.play(commands.Discard(hit=fight.combat.last_hit))
    assert fight.offers("a") == []


def test_an_offer_is_spent_on_the_enemy_that_it_is_taken_against():
    fight = Arena(a=hero("riposte", gear=["dagger"]), x=brute(), y=brute())
    for enemy in "xy":
        fight.attack(enemy, "a", 45, 12, reaction="parry")
    fight.use("a", "riposte", "y", 12)
    assert [fight["a"].state[f"offer:riposte:{foe}"] for foe in "xy"] == [1, 0]
