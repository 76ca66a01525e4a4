"""Talents that are an attack or a move of their own."""

import pytest

from characters.engine.combat.commands import SetCounters
from characters.engine.play.moves import IllegalMove
from tests.combat.arena import brute
from tests.combat.talents.trial import Trial, talent

GREAT_SWORD = {"gear": ["great-sword"], "style": "two-handed"}
PIKE = {"gear": ["pike"], "style": "polearms"}
SHIELD = {"gear": ["round-shield"], "style": "shields"}
BLEEDING, FELLED = {"bleeding"}, {"bleeding", "prone"}


@talent(
    "breaker",
    without=[(32, BLEEDING, 1), (31, BLEEDING, 1)],
    having=[(30, BLEEDING, 1), (29, FELLED, 1)],
)
def test_breaker_skips_defense_and_fells_with_more_than_10(trial, expected):
    fight = trial(**GREAT_SWORD)
    ends = [fight.after("attack", "a", "x", roll, using=fight.chosen) for roll in (5, 15)]
    assert [(end["x"].hp, end.conditions("x"), end["a"].ap) for end in ends] == expected


@talent("flurry-of-arrows", without=[8, 0], having=[16, 0])
def test_a_flurry_is_one_hit_of_three_times_the_damage_with_no_dos(trial, expected):
    fight = trial(gear=["short-bow"], style="marksmanship")
    assert [fight.dealt(roll=roll, using=fight.chosen) for roll in (45, 98)] == expected


@talent("dual-wielding", without=[70, 32, 1], having=[70, 28, 1])
def test_dual_wielding_is_one_roll_with_both_weapons_damage(trial, expected):
    fight = trial(gear=["hand-axe", "dagger"])
    fight.attack("a", "x", 45, weapon="hand-axe", using=fight.chosen)
    assert [fight.throw("a").target, fight["x"].hp, fight["a"].ap] == expected


@talent("dual-wielding", without=13, having=22)
def test_the_other_weapon_brings_its_own_bonus_and_no_other_counts_twice(trial, expected):
    fight = trial("bloodied-fury", gear=["mace", "blood-stained-dagger"], state={"hp-lost": 40})
    fight.adjust("x", "hp", -1)
    assert fight.dealt(weapon="mace", using=fight.chosen) == expected


@talent("scythe-sweep", without=[40, 40, 2], having=[36, 36, 1])
def test_a_sweep_deals_half_to_each_of_two(trial, expected):
    fight = trial(**PIKE)
    fight.call("x y", 45)
    assert [*fight.hp("xy"), fight["a"].ap] == expected


@pytest.mark.parametrize(
    "slug", ["breaker", "dual-wielding", "flurry-of-arrows", "scythe-sweep", "sentinel"]
)
def test_a_hand_axe_will_not_do_for_a_talent_that_needs_other_weapons(slug):
    with pytest.raises(IllegalMove, match=r"the style is|in each hand"):
        Trial(slug, True).call("x", 45)


@talent("first-strike", without=[8, 8], having=[13, 8])
def test_first_strike_adds_5_in_the_rearguard(trial, expected):
    fights = trial(fight={"rearguard": ["a"]}), trial()
    assert [fight.dealt(using=fight.chosen) for fight in fights] == expected


@talent("coup-de-grace", without=[8, True], having=[18, False])
@pytest.mark.parametrize("condition", ["prone", "stunned"])
def test_a_coup_de_grace_doubles_before_defense_on_the_helpless(trial, expected, condition):
    fight = trial()
    fight.give("x", condition)
    on_the_able = fight.allows("attack", "a", "y", 43, using=fight.chosen)
    assert [fight.dealt(roll=43, using=fight.chosen), on_the_able] == expected


@pytest.mark.parametrize("slug", ["coup-de-grace", "first-strike", "the-charge"])
@pytest.mark.parametrize("other", ["breaker", "the-knot"])
def test_an_attack_talent_lends_its_bonus_to_no_other_attack_or_spell(slug, other):
    fight = Trial(slug, True, "breaker", "spell-craft", fight={"rearguard": ["a"]}, **GREAT_SWORD)
    fight.give("x", "prone")
    with pytest.raises(IllegalMove, match="an attack of its own"):
        fight.use("a", other, "x", 35, using=[slug])


@talent("the-charge", without=[(40, 0, 2), (40, 0, 2)], having=[(27, 3, 1), (32, 0, 1)])
def test_the_charge_adds_5_after_3_m(trial, expected):
    ends = [trial().after("call", "x", 45, meters=meters) for meters in (3, 2)]
    assert [(end["x"].hp, end.defense("a"), end["a"].ap) for end in ends] == expected


@talent("the-charge", without=[False, False, False], having=[True, False, False])
def test_the_charge_goes_as_far_as_speed_and_not_while_immobilized(trial, expected):
    fight = trial()
    found = [fight.can_call("x", 45, meters=meters) for meters in (6, 7)]
    fight.give("a", "immobilized")
    assert [*found, fight.can_call("x", 45)] == expected


METERS = {
    "desperate-attack": 5,
    "relentless-pursuit": 10,
    "shadow-step": 10,
    "tactical-maneuvering": 10,
}


@talent("desperate-attack", "relentless-pursuit", without=[40, 0, 2, 70], having=[32, 3, 1, 35])
def test_a_move_and_an_attack_for_1_ap(trial, expected):
    fight = trial()
    fight.call("x", 45)
    assert [fight["x"].hp, fight.defense("a"), fight["a"].ap, fight.to_hit()] == expected


@talent(*METERS, without=[False, False], having=[True, False])
def test_a_move_has_its_length(trial, expected):
    fight = trial()
    assert [fight.can_call("x", 45, meters=METERS[fight.slug] + n) for n in (0, 1)] == expected


@talent("shadow-step", without=[0, 2], having=[3, 1])
def test_a_shadow_step_is_evasive_for_1_ap(trial, expected):
    fight = trial()
    fight.call()
    assert [fight.defense("a"), fight["a"].ap] == expected


@talent("tactical-maneuvering", without=[0, 2, False, False], having=[3, 2, False, True])
def test_tactical_maneuvering_is_a_free_move_once_a_round(trial, expected):
    fight = trial()
    fight.call()
    assert [fight.defense("a"), fight["a"].ap, *fight.each_round(2, fight.can_call)] == expected


@talent("shield-bash", without=[40, 2], having=[36, 1])
def test_a_bash_deals_the_shields_defense_and_dos(trial, expected):
    fight = trial(**SHIELD)
    fight.call("x", 45)
    assert [fight["x"].hp, fight["a"].ap] == expected
    assert not trial(style="shields").can_call("x", 45)


@talent("cleave", without=[False, [], 40, 1], having=[False, ["Cleave"], 32, 1])
def test_a_kill_offers_a_free_attack_at_the_full_score(trial, expected):
    fight = trial(x=brute(hp=8))
    on_a_wound = fight.after("attack", "a", "x", 35).can_call("y", 45)
    fight.attack("a", "x", 45)
    offered = fight.offers("a")
    fight.call("y", 45)
    assert [on_a_wound, offered, fight["y"].hp, fight["a"].ap] == expected


@talent("sentinel", without=[40, 6, 2, 5, 5, 5], having=[30, 5, 2, 0, 5, 5])
def test_a_sentinels_hit_stops_an_enemy_for_the_turn(trial, expected):
    fight = trial(**PIKE)
    fight.turn()
    after_a_miss = fight.after("call", "x", 98).speed("x")
    fight.call("x", 45)
    found = [fight["x"].hp, fight["a"].reactions, fight["a"].ap]
    assert [*found, *fight.each_round(2, lambda: fight.speed("x")), after_a_miss] == expected


@talent(
    "brawler",
    without=[set(), set(), 2, 40, 40, 40],
    having=[set(), {"restrained", "immobilized"}, 1, 40, 38, 38],
)
def test_a_brawler_holds_whom_they_beat_and_deals_a_fist_each_turn(trial, expected):
    fight = trial(style="unarmed", x=brute(defense=0, attributes={"agi": 60, "str": 30}))
    outrolled = fight.after("call", "x", 45, 58).conditions("x")
    fight.call("x", 45, 38)
    found = [outrolled, fight.conditions("x"), fight["a"].ap]
    found += fight.each_round(2, lambda: fight["x"].hp)
    fight.play(SetCounters(who="x", counters={"condition:restrained": 0}))
    fight.round()
    assert [*found, fight["x"].hp] == expected


@talent("far-throwing", without=[40, 40, 2], having=[40, 22, 1])
def test_a_throw_of_20_m_deals_20_to_whoever_loses_on_str(trial, expected):
    fight = trial()
    outrolled = fight.after("call", "x", 45, 48)["x"].hp
    fight.call("x", 65, 48)
    assert [outrolled, fight["x"].hp, fight["a"].ap] == expected


@talent("trap-expertise", without=[40, 40, 38], having=[38, 40, 36])
def test_a_trap_deals_2_more(trial, expected):
    fight = trial(gear=["caltrops"], x=brute(defense=0))
    own = [fight.after("call", "y", roll)["y"].hp for roll in (51, 50)]
    assert [*own, fight.after("use", "a", "caltrops", "x", 51)["x"].hp] == expected
