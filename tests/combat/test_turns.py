"""The book's whole turn, and our rulings on a fight, each worked from its text."""

import pytest

from characters.engine.combat import commands
from tests.combat.arena import Arena, brute, hero
from tests.combat.talents.trial import ADV, DIS, FLAT, Trial


def test_initiative_is_agi_and_puts_each_before_or_after_the_enemies():
    fight = Trial(fight={"started": False})
    fight.play(commands.Begin())
    fight.turn(65, 67)
    assert [fight.combat.turn_of(who) for who in "axb"] == ["vanguard", "enemies", "rearguard"]


@pytest.mark.parametrize("action", ["move", "help", "prepare", "interact", "mount", "stand-up"])
def test_a_turn_is_two_actions_unless_the_table_says_otherwise(action):
    fight = Trial(state={"condition:prone": 1})
    assert fight.after("use", "a", action, "b")["a"].ap == 1
    for _ in range(2):
        fight.use("a", "interact")
    assert [fight.allows("use", "a", action, "b", anyway=a) for a in (False, True)] == [False, True]


def test_3_m_in_a_turn_are_evasive_until_the_next():
    fight = Trial(fight={"rearguard": ["a"]})
    fight.turn()
    fight.turn()
    assert not fight.allows("use", "a", "move", meters=7)
    found = [fight.use("a", "move", meters=2) and fight.defense("a") for _ in range(2)]
    fight.round()
    found += [fight.turn() and fight.defense("a") for _ in range(2)]
    assert found == [0, 3, 3, 0]


def test_help_is_for_an_allys_next_action_and_no_reaction():
    fight = Trial().after("use", "a", "help", "b")
    assert [fight.on_attack("b"), fight.on_reaction(who="b"), fight.on_attack()] == [
        ADV,
        FLAT,
        FLAT,
    ]
    assert fight.after("attack", "b", "x", 98).on_attack("b") == FLAT


def test_a_prepared_attack_takes_a_reaction_and_is_not_halved():
    fight = Trial()
    fight.attack("a", "x", 98)
    fight.use("a", "prepare")
    fight.turn()
    assert (fight.attack("a", "x", 98).throws[0].target, fight["a"].reactions) == (70, 5)
    assert not fight.allows("attack", "a", "x", 98)


def test_waiting_takes_the_zero_cost_action_and_regains_a_spent_reaction():
    fight = Trial()
    fight.adjust("a", "reactions", -2)
    for who in "ab":
        fight.play(commands.Wait(who=who))
    fight.turn()
    fight.turn()
    assert [(fight[who].reactions, fight[who].ap) for who in "ab"] == [(5, 2), (6, 2)]


def test_a_second_attack_is_halved_for_an_enemy_too():
    fight = Trial()
    assert fight.after("attack", "a", "x", 98).to_hit() == 35
    assert fight.after("attack", "x", "a", 98).to_hit("x", "a") == 30


def test_half_cover_hinders_and_full_cover_forbids():
    half = Trial().after("adjust", "x", "cover")
    assert (half.on_attack(), half.on_attack(at="y")) == (DIS, FLAT)
    assert not half.after("adjust", "x", "cover").allows("attack", "a", "x", 45)


@pytest.mark.parametrize(
    ("reaction", "roll", "taken"),
    [
        ("dodge", 65, 0),
        ("dodge", 67, 10),
        ("parry", 25, 2),
        ("parry", 98, 10),
        ("block", 35, 4),
        ("block", 98, 4),
    ],
)
def test_a_reaction_meets_a_hit_of_12_before_a_defense_of_2(reaction, roll, taken):
    assert (
        Trial(gear=["hand-axe", "round-shield"]).taken("a", roll, damage=12, reaction=reaction)
        == taken
    )


def test_a_critical_adds_the_tens_digit_and_an_injury():
    fight = Trial().after("attack", "a", "x", 22, 35)
    assert (fight["x"].hp, fight.speed("x")) == (40 - (6 + 7 - 2), 2)


def test_pushing_is_advantage_for_10_ip():
    fight = Trial()
    assert (fight.attack("a", "x", 12, push=True).throws[0].roll, fight["a"].ip) == (21, 10)


def test_morale_is_cha_against_ins():
    told = [Trial().use("a", "morale", "x", 45, theirs).upshot for theirs in (38, 45, 48)]
    assert told == ["It works", "Resisted", "Resisted"]


def test_fear_takes_ip_and_frightens_until_ip_is_full():
    fight = Trial().after("play", commands.Fear(who="a", ip=25, dice=(41,)))
    ends = [fight, *(fight.after("adjust", "a", "ip", gain) for gain in (19, 20))]
    assert [end.conditions("a") for end in ends] == [{"frightened"}, {"frightened"}, set()]


def test_medicine_stops_an_allys_bleeding_and_so_does_the_end():
    fight = Trial().after("attack", "x", "b", 45)
    ends = [fight.after("use", "a", "medicine", "b", roll) for roll in (31, 30)]
    ends.append(fight.after("play", commands.End()))
    assert [end.conditions("b") for end in ends] == [{"bleeding"}, set(), set()]


@pytest.mark.parametrize(
    ("meters", "dice", "lost"), [(2, (), 0), (3, (), 5), (8, (), 10), (9, (19,), 15), (9, (20,), 7)]
)
def test_a_fall_is_5_for_every_3_m_halved_by_2_dos_of_acrobatics(meters, dice, lost):
    fight = Trial(gear=["chain-mail"])
    fight.play(commands.Fall(who="a", meters=meters, tumble=bool(dice), dice=dice))
    assert (65 - fight["a"].hp, fight.conditions("a")) == (lost, set())


def test_what_the_rearguard_starts_lasts_through_the_next_enemies_turn():
    fight = Trial("strength-in-grief", True, fight={"rearguard": ["a"]})
    fight.turn()
    fight.turn()
    fight.call()
    fight.round()
    assert [fight.turn() and fight.on_reaction() for _ in range(2)] == [ADV, FLAT]


def test_what_is_timed_ends_with_the_fight_and_a_condition_with_no_length_stays():
    fight = Trial("spell-craft", True)
    fight.use("a", "pluck-the-eye", "x", 35)
    fight.use("a", "clay-grasp", "y", 35)
    fight.play(commands.End())
    assert (fight.conditions("x"), fight.conditions("y")) == (set(), {"restrained", "immobilized"})


@pytest.mark.parametrize(("what", "by"), [("hp", -65), ("condition:unconscious", 1)])
def test_an_aura_stops_with_its_owner(what, by):
    fight = Trial("holy-aura", True)
    assert [fight.defense("b"), fight.after("adjust", "a", what, by).defense("b")] == [1, 0]


def test_two_auras_of_one_name_do_not_stack_and_two_of_different_names_do():
    fight = Arena(a=hero("holy-aura"), b=hero("holy-aura", "guardian-aura"), c=hero(), x=brute())
    assert fight.defense("c") == 6


def test_a_bonus_that_is_known_not_to_apply_can_still_be_had_anyway():
    assert Trial("bloodied-fury", True).dealt(using=["bloodied-fury"], anyway=True) == 13


def test_damage_is_added_up_then_doubled_and_then_meets_defense():
    fight = Trial("coup-de-grace", True, "blood-offering")
    fight.give("x", "stunned")
    assert fight.dealt(roll=43, using=["coup-de-grace", "blood-offering"]) == (6 + 4 + 10) * 2 - 2


@pytest.mark.parametrize(("reaction", "dealt"), [("dodge", 0), ("parry", 0), ("block", 3)])
def test_an_enemy_reacts_as_a_character_does_while_it_has_reactions(reaction, dealt):
    fight = Trial(x=brute(reactions=1, shield=1))
    fight.attack("a", "x", 45, 25, reaction=reaction)
    assert 40 - fight["x"].hp == dealt
    assert not fight.allows("attack", "b", "x", 45, 25, reaction=reaction)


def test_only_the_gm_heals_the_dying_in_a_fight_and_rest_heals_only_the_stable():
    fight = Trial("healing-leaf", True)
    fight.adjust("b", "hp", -65)
    assert (fight.can_call("b"), fight.after("adjust", "b", "hp", 3)["b"].hp) == (False, 3)
    fight.adjust("a", "hp", -65)
    ends = [fight, *(fight.after("adjust", "a", status) for status in ("stable", "dead"))]
    assert [end.after("sleep")["a"].hp for end in ends] == [0, 10, 0]
