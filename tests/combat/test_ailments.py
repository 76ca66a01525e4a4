"""The conditions and injuries in play, worked from the book."""

import pytest

from tests.combat.talents.trial import ADV, DIS, FLAT, Trial

PEACE = {"started": False}


def suffering(condition, level=1, **more):
    """The condition begins after A's turn has."""
    fight = Trial(**more)
    fight.adjust("a", f"condition:{condition}", level)
    return fight


def injured(roll, *dice):
    """A has taken 1 damage from a critical hit, with this roll on the table."""
    return Trial().after("take", "a", roll, *dice, damage=1, critical=True)


@pytest.mark.parametrize(
    ("condition", "attack", "dodge", "melee_on", "shot_at", "speed"),
    [
        ("blinded", DIS, FLAT, ADV, ADV, 6),
        ("frightened", DIS, DIS, FLAT, FLAT, 6),
        ("hidden", ADV, FLAT, FLAT, FLAT, 6),
        ("immobilized", FLAT, DIS, FLAT, FLAT, 0),
        ("prone", FLAT, FLAT, ADV, DIS, 6),
        ("restrained", DIS, DIS, ADV, ADV, 0),
        ("cold", FLAT, DIS, FLAT, FLAT, 6),
    ],
)
def test_what_a_condition_does_to_a_fight(condition, attack, dodge, melee_on, shot_at, speed):
    fight = suffering(condition)
    assert [fight.on_attack(), fight.on_reaction(), fight.speed("a")] == [attack, dodge, speed]
    assert [fight.on_attack("x", "a", weapon=w) for w in ("club", "bow")] == [melee_on, shot_at]
    assert fight.allows("use", "a", "move") == bool(speed)


def test_an_attack_ends_hiding():
    assert suffering("hidden").after("attack", "a", "x", 98).conditions("a") == set()


@pytest.mark.parametrize(("spell", "left"), [("the-knot", set()), ("clay-grasp", {"hidden"})])
def test_a_spell_that_deals_damage_ends_hiding(spell, left):
    fight = Trial("spell-craft", True, state={"condition:hidden": 1})
    assert fight.after("use", "a", spell, "x", 35).conditions("a") == left


def test_the_stunned_neither_act_nor_react():
    fight = suffering("stunned")
    assert not fight.allows("use", "a", "move")
    assert not fight.allows("take", "a", 20, damage=1, reaction="dodge")
    assert fight.on_attack("x", "a") == ADV


def test_the_unconscious_fail_every_check_and_every_hit_is_critical():
    fight = suffering("unconscious")
    assert fight.conditions("a") == {"unconscious", "prone", "stunned"}
    assert not fight.roll("a", "attribute:str", 20).throws[0].succeeded
    fight.attack("x", "a", 10, 35, weapon="club")
    assert (fight["a"].hp, fight["a"].state.about("injury")) == (65 - 12, {"leg-wound": 1})


def test_bleeding_takes_2_from_defense_however_many_wounds():
    fight = Trial()
    for _ in range(3):
        fight.take("a", damage=10)
    assert (fight["a"].hp, fight.defense("a")) == (65 - 10 - 12 - 12, -2)


def test_burning_deals_2_a_turn_until_it_is_doused():
    fight = suffering("burning", gear=["chain-mail"])
    assert fight.each_round(3, lambda: fight["a"].hp) == [65, 63, 61]
    tries = [(9, None), (10, None), (19, 2), (20, 2)]
    ends = [fight.after("use", "a", "burning", "", roll, needs=needs) for roll, needs in tries]
    assert [(bool(end.conditions("a")), end["a"].ap) for end in ends] == [(True, 1), (False, 1)] * 2


def test_poison_deals_1_a_turn_until_con_has_2_dos():
    fight = suffering("poisoned")
    assert [fight.on_roll(f"attribute:{a}") for a in ("str", "con", "agi")] == [DIS, DIS, FLAT]
    assert fight.each_round(3, lambda: fight["a"].hp) == [65, 64, 63]
    ends = [fight.after("use", "a", "poisoned", "", roll) for roll in (21, 23)]
    assert [end.conditions("a") for end in ends] == [{"poisoned"}, set()]


def test_exhaustion_adds_up():
    one, two, three = (suffering("exhaustion", level) for level in (1, 2, 3))
    found = [(f.on_roll("attribute:str"), f.on_attack(), f.speed("a")) for f in (one, two)]
    assert found == [(DIS, FLAT, 6), (DIS, DIS, 3)]
    assert "unconscious" in three.conditions("a")


@pytest.mark.parametrize(("condition", "hp", "level"), [("cold", 63, 0), ("heat", 65, 1)])
def test_an_hour_of_cold_or_heat_needs_1_dos_on_con(condition, hp, level):
    fight = suffering(condition, fight=PEACE)
    ends = [fight.after("use", "a", condition, "", roll)["a"] for roll in (9, 10)]
    assert [(a.hp, a.state["condition:exhaustion"]) for a in ends] == [(hp, level), (65, 0)]


def test_each_day_of_starvation_is_a_level_that_no_night_lifts():
    fight = suffering("starvation", fight=PEACE).after("use", "a", "starvation").after("sleep")
    assert fight["a"].state["condition:exhaustion"] == 1


def test_suffocating_kills_at_the_third_level_of_exhaustion():
    fight, found = suffering("suffocating"), []
    for roll in 98, 20, 98, 98:
        fight.round(roll)
        found.append((fight["a"].state["condition:exhaustion"], fight["a"].status))
    assert found == [(1, "standing"), (1, "standing"), (2, "standing"), (3, "dead")]


def test_a_glancing_blow_takes_1_ap_from_the_next_turn():
    fight = injured(10)
    assert fight.each_round(3, lambda: fight["a"].ap) == [2, 1, 2]


def test_a_deep_gash_takes_10_from_one_check():
    fight = injured(11)
    assert [fight.roll("a", "attribute:str", 20).throws[0].target for _ in "12"] == [60, 70]


def test_being_knocked_senseless_lasts_1d4_rounds():
    fight = injured(30, 3)
    assert [fight.on_roll(f"attribute:{a}") for a in ("log", "str")] == [DIS, FLAT]
    assert fight.each_round(4, lambda: fight.on_roll("attribute:ins")) == [DIS, DIS, DIS, FLAT]


def test_the_lasting_injuries():
    assert injured(31).speed("a") == 3
    assert [injured(50).on_attack(using=u) for u in (["arm-wound"], [])] == [DIS, FLAT]
    assert [injured(51).score(f"attribute:{a}") for a in ("log", "ins")] == [50, 30]
    assert injured(70).score("attribute:con") == 55
    assert injured(71).defense("a") == -4
    assert [injured(86).to_hit(using=u) for u in (["severed-extremity"], [])] == [65, 70]


def test_a_mangled_limb_offers_the_fall_of_a_leg():
    fight = injured(85)
    assert fight.offers("a") == ["Mangled Limb: It is a leg"]
    assert fight.after("use", "a", "mangled-limb").conditions("a") - fight.conditions("a") == {
        "prone"
    }


def test_the_lethal_injuries():
    assert [injured(roll)["a"].status for roll in (91, 95, 100)] == ["dying", "dying", "dead"]
    assert ["unconscious" in injured(96, con).conditions("a") for con in (65, 67)] == [False, True]
