"""Talents that add to their owner's attacks."""

from characters.engine.combat import commands
from tests.combat.talents.trial import ADV, DIS, FLAT, talent

ARCHER = {"gear": ["short-bow"], "style": "marksmanship"}
THROWN = {"weapon": "hand-axe", "style": "throwing"}


@talent(
    *("dirty-fighting", "flanking", "pack-tactics", "structural-weakness"),
    without=[FLAT, FLAT],
    having=[ADV, FLAT],
)
def test_advantage_on_an_attack_where_only_the_table_can_judge(trial, expected):
    fight = trial()
    assert [fight.on_attack(using=fight.chosen), fight.on_attack()] == expected


@talent("blood-debt", without=[FLAT, True, FLAT], having=[FLAT, False, ADV])
def test_blood_debt_needs_an_ally_down(trial, expected):
    fight = trial()
    found = [fight.on_attack(), fight.allows("attack", "a", "x", 45, using=fight.chosen)]
    fight.adjust("b", "hp", -65)
    assert [*found, fight.on_attack()] == expected


@talent("merciless", without=[FLAT, FLAT], having=[ADV, FLAT])
def test_merciless_needs_an_injured_enemy(trial, expected):
    fight = trial()
    fight.adjust("x", "hp", -1)
    assert [fight.on_attack(), fight.on_attack(at="y")] == expected


@talent("tribal-ferocity", without=[FLAT, FLAT, FLAT], having=[FLAT, ADV, FLAT])
def test_tribal_ferocity_needs_a_hurt_and_melee(trial, expected):
    fight = trial()
    unhurt = fight.on_attack()
    fight.adjust("a", "hp", -1)
    assert [unhurt, fight.on_attack(), fight.on_attack(**THROWN)] == expected


@talent("shield-edge", without=[FLAT, True], having=[ADV, False])
def test_shield_edge_needs_an_immobilized_enemy(trial, expected):
    fight = trial(gear=["hand-axe", "round-shield"])
    fight.give("x", "immobilized")
    on_the_free = fight.allows("attack", "a", "y", 45, using=fight.chosen)
    assert [fight.on_attack(using=fight.chosen), on_the_free] == expected


@talent("bloodied-fury", without=[8, 8], having=[8, 13])
def test_bloodied_fury_adds_5_below_half(trial, expected):
    assert [trial(state={"hp-lost": 65 - hp}).dealt() for hp in (33, 32)] == expected


@talent("mounted-combat", without=[8, 8, 1], having=[8, 13, 1])
def test_mounted_combat_adds_5_from_the_saddle(trial, expected):
    fight = trial()
    on_foot = fight.dealt()
    fight.use("a", "mount")
    assert [on_foot, fight.dealt(), fight["a"].ap] == expected


@talent("sneak-attack", without=[8, 8, 8], having=[8, 13, 13])
def test_sneak_attack_adds_5_against_the_unaware(trial, expected):
    fight = trial()
    found = [fight.dealt(), fight.dealt(using=fight.chosen)]
    fight.give("a", "hidden")
    assert [*found, fight.dealt(roll=43)] == expected


@talent("exploit-opening", without=[8, 8, 8], having=[18, 8, 8])
def test_exploit_opening_adds_10_in_the_rearguard_against_one_who_missed(trial, expected):
    late, early = trial(fight={"rearguard": ["a"]}), trial()
    for fight in late, early:
        fight.turn()
        fight.attack("x", "b", 98)
        fight.attack("y", "b", 45)
        fight.turn()
    assert [late.dealt(), late.dealt(at="y"), early.dealt()] == expected


@talent("exploit-opening", without=[8, 8], having=[18, 8])
def test_a_dodged_attack_has_missed_for_that_round(trial, expected):
    fight = trial(fight={"rearguard": ["a"]})
    fight.attack("x", "b", 45, 20, reaction="dodge")
    assert fight.each_round(2, fight.dealt) == expected


@talent("precision-strikes", without=[70, 35], having=[75, 37])
def test_precision_strikes_add_5_before_the_halving(trial, expected):
    fight = trial()
    assert [fight.to_hit(), fight.after("attack", "a", "x", 98).to_hit()] == expected


@talent("weapon-spec", without=[70, 8, 70, 8], having=[75, 9, 70, 8])
def test_weapon_spec_is_for_the_chosen_weapon(trial, expected):
    fight = trial(gear=["hand-axe", "mace"], choice="Hand Axe")
    found = [[fight.to_hit(weapon=w), fight.dealt(weapon=w)] for w in ("hand-axe", "mace")]
    assert found[0] + found[1] == expected


@talent("crossbow-expert", without=[10, 10], having=[11, 10])
def test_crossbow_expert_adds_1_to_a_crossbow_alone(trial, expected):
    found = [trial(gear=[bow], style="marksmanship").dealt() for bow in ("crossbow", "long-bow")]
    assert found == expected


@talent("far-shooting", without=20, having=25)
def test_far_shooting_lengthens_a_range_by_a_quarter(trial, expected):
    assert trial(gear=["sling"]).options("a")["Sling"].declaration.weapon.range == expected


@talent("heavy-hitter", without=[50, 50], having=[80, 50])
def test_heavy_hitter_swings_a_tool_on_log(trial, expected):
    fight = trial(
        lineage="b",
        heritage="commoner",
        talent="weather-wise",
        skills=("bluff", "riding", "barter"),
        memento="wood-axe",
        gear=["mace"],
        state={"equipped:memento": 1},
    )
    assert [fight.to_hit(weapon="memento"), fight.to_hit(weapon="mace")] == expected


@talent("calm-shooting", without=[DIS, DIS, False], having=[FLAT, DIS, False])
def test_calm_shooting_ignores_half_cover_at_range(trial, expected):
    fight = trial(**ARCHER)
    found = [fight.on_attack(cover="half"), fight.on_attack(cover="half", weapon="fist")]
    assert [*found, fight.allows("attack", "a", "x", 45, cover="full")] == expected


@talent("blind-fighting", without=[DIS, DIS], having=[FLAT, FLAT])
def test_blind_fighting_needs_no_sight(trial, expected):
    fight = trial()
    in_the_dark = fight.on_attack(dark=True)
    fight.give("a", "blinded")
    assert [in_the_dark, fight.on_attack()] == expected


@talent("blood-offering", without=[32, 65, 1], having=[22, 60, 1])
def test_blood_offering_buys_10_damage_for_5_hp(trial, expected):
    fight = trial()
    fight.attack("a", "x", 45, using=fight.chosen)
    assert [*fight.hp("xa"), fight["a"].ap] == expected


@talent("slayers-fury", without=[34, 1, True, 8], having=[20, 1, False, 20])
def test_slayers_fury_is_advantage_and_10_damage_once_a_day(trial, expected):
    fight = trial()
    fight.attack("a", "x", 26, using=fight.chosen)
    found = [fight["x"].hp, fight["a"].ap, fight.allows("attack", "a", "y", 98, using=fight.chosen)]
    fight.sleep()
    assert [*found, fight.dealt(at="y", roll=46, using=fight.chosen)] == expected


@talent("focus", without=[2, FLAT, FLAT], having=[1, ADV, FLAT])
def test_focus_is_advantage_on_the_next_attack_of_this_turn(trial, expected):
    fight = trial()
    fight.call()
    assert [fight["a"].ap, *fight.each_round(2, fight.on_attack)] == expected


@talent("overdrive", without=[2, 32, 8], having=[1, 28, 8])
def test_overdrive_counts_the_next_attacks_dos_twice(trial, expected):
    fight = trial()
    fight.call()
    left = fight["a"].ap
    fight.attack("a", "x", 45)
    fight.round()
    assert [left, fight["x"].hp, fight.dealt(at="y")] == expected


@talent("empower", without=[2, 20, 32, 8], having=[1, 19, 22, 8])
def test_empower_buys_10_damage_once_for_1_ap_and_1_ip(trial, expected):
    fight = trial()
    fight.call()
    paid = [fight["a"].ap, fight["a"].ip]
    fight.attack("a", "x", 45)
    fight.round()
    assert [*paid, fight["x"].hp, fight.dealt(at="y")] == expected


@talent("hunters-mark", without=[2, 8, 8, 8, 8], having=[1, 10, 8, 8, 10])
def test_a_hunters_mark_adds_2_for_its_owner_until_it_is_removed(trial, expected):
    fight = trial()
    fight.call("x")
    found = [fight["a"].ap, fight.dealt(), fight.dealt(at="y"), fight.dealt("b")]
    assert [*found, fight.after("play", commands.End()).dealt()] == expected


@talent("berserk", without=[2, FLAT, FLAT, True, True], having=[1, ADV, ADV, False, True])
def test_berserk_trades_reactions_for_advantage_until_the_fight_ends(trial, expected):
    fight = trial()
    fight.call()
    found = [fight["a"].ap, *fight.each_round(2, fight.on_attack)]
    for each in fight, fight.after("play", commands.End()):
        found.append(each.allows("take", "a", 20, damage=5, reaction="dodge"))
    assert found == expected


@talent("blade-dancer", without=[2, 5, FLAT, 8, 8], having=[1, 5, ADV, 10, 8])
def test_blade_dancer_is_2_damage_and_advantage_in_melee_for_a_turn(trial, expected):
    fight = trial()
    fight.call()
    found = [fight["a"].ap, fight.dealt(roll=12, **THROWN), fight.on_attack()]
    assert [*found, *fight.each_round(2, lambda: fight.dealt(roll=43))] == expected


@talent("holy-weapon", without=[2, 8, 8], having=[1, 10, 10])
def test_a_holy_weapon_adds_2(trial, expected):
    fight = trial()
    fight.call()
    assert [fight["a"].ap, *fight.each_round(2, fight.dealt)] == expected


@talent("shape-shift", without=[False, 2, 70, 65, False], having=[False, 1, 80, 65, 9])
def test_a_werewolf_has_10_more_str_and_a_claw_of_7(trial, expected):
    fight = trial(style="unarmed")
    before = fight.allows("attack", "a", "x", 45, weapon="claw")
    fight.call()
    claw = fight.allows("attack", "a", "x", 45, weapon="claw") and fight.dealt(weapon="claw")
    assert [before, fight["a"].ap, fight.score("attribute:str"), fight["a"].hp, claw] == expected


@talent("swift-blade", without=[1, 0, 1], having=[2, 1, 1])
def test_swift_blade_swaps_a_one_handed_weapon_with_the_zero_cost_action(trial, expected):
    fight = trial(gear=["mace", "short-bow"])
    once = fight.after("play", commands.Swap(who="a", sheathe="mace"))
    twice = once.after("play", commands.Swap(who="a", draw="mace"))
    bow = fight.after("play", commands.Swap(who="a", sheathe="short-bow"))
    assert [each["a"].ap for each in (once, twice, bow)] == expected
