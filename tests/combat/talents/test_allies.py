"""Talents that heal, shield or strengthen allies."""

import pytest

from tests.combat.arena import hero
from tests.combat.talents.trial import ADV, FLAT, Trial, talent


def hurt(by):
    return hero(state={"hp-lost": by})


@talent("healing-touch", without=[45, 2, False, False], having=[55, 1, False, True])
def test_healing_touch_heals_an_ally_10_once_a_day(trial, expected):
    fight = trial(b=hurt(20))
    assert not fight.can_call("a")
    fight.call("b")
    found = [fight["b"].hp, fight["a"].ap, fight.can_call("b")]
    assert [*found, fight.after("sleep").can_call("b")] == expected


@talent("healing-leaf", without=[45, 61, 2], having=[55, 65, 0])
def test_a_healing_leaf_heals_anyone_10_up_to_the_maximum(trial, expected):
    fight = trial(state={"hp-lost": 20}, b=hurt(4))
    fight.call("a")
    fight.call("b")
    assert [*fight.hp("ab"), fight["a"].ap] == expected


@talent("naturalistic-bolster", without=[0, 2, False, False], having=[5, 1, False, True])
def test_a_bolster_is_5_temporary_hp_once_a_day(trial, expected):
    fight = trial()
    fight.call("b")
    found = [fight["b"].temporary_hp, fight["a"].ap, fight.can_call("b")]
    assert [*found, fight.after("sleep").can_call("b")] == expected


@talent("death-awakens", without=[False, 0, 2, False], having=[False, 15, 1, False])
def test_death_awakens_revives_an_ally_with_15_once_a_day(trial, expected):
    fight = trial()
    on_the_living = fight.can_call("b")
    fight.adjust("b", "hp", -65)
    fight.adjust("b", "dead")
    fight.call("b")
    again = fight.after("take", "b", damage=70).can_call("b")
    assert [on_the_living, fight["b"].hp, fight["a"].ap, again] == expected


@talent("holy-aura", without=[10, 10, {FLAT}, {FLAT}], having=[10, 9, {FLAT}, {ADV}])
def test_a_holy_aura_gives_allies_1_defense_and_advantage_on_reactions(trial, expected):
    fight = trial()
    assert [*map(fight.taken, "ab"), *map(fight.on_reactions, "ab")] == expected


@talent("guardian-aura", without=[10, 10, 8, FLAT, FLAT], having=[10, 5, 8, ADV, FLAT])
def test_a_guardian_aura_gives_allies_5_defense_and_steadies_them_against_fear(trial, expected):
    fight = trial()
    found = [fight.against(threat, "b") for threat in ("fear", "charm")]
    assert [*map(fight.taken, "abx"), *found] == expected


@talent("noble-aegis", without=[FLAT] * 4, having=[ADV, ADV, FLAT, FLAT])
def test_a_noble_aegis_helps_allies_against_fear_and_charm(trial, expected):
    fight = trial()
    found = [fight.against(threat, "b") for threat in ("fear", "charm", "curse")]
    assert [*found, fight.against("fear")] == expected


@talent("shield-wall", without=[10, 10, 9], having=[8, 10, 9])
def test_shield_wall_gives_an_adjacent_ally_2_defense(trial, expected):
    fight = trial(gear=["buckler"])
    own = fight.taken("a", guards=fight.chosen)
    assert [fight.taken("b", guards=fight.chosen), fight.taken("b"), own] == expected


@talent("tacticians-insight", without=[8, 8, 10], having=[8, 13, 10])
def test_tacticians_insight_adds_5_to_allies_damage(trial, expected):
    fight = trial()
    assert [fight.dealt("a"), fight.dealt("b"), fight.dealt("x", "b")] == expected


@talent("slayers-mark", without=[2, 8, 8, 8], having=[1, 13, 8, 8])
def test_allies_deal_5_more_to_whoever_has_the_slayers_mark(trial, expected):
    fight = trial()
    fight.call("x")
    assert [fight["a"].ap, fight.dealt("b"), fight.dealt("b", "y"), fight.dealt("a")] == expected


@talent("skalds-song", without=[2, 8, 32, 8], having=[1, 8, 31, 8])
def test_a_skalds_song_adds_1_to_each_allys_next_damage(trial, expected):
    fight = trial()
    fight.call()
    found = [fight["a"].ap, fight.dealt("a")]
    fight.attack("b", "x", 98)
    fight.round()
    fight.attack("b", "x", 45)
    fight.round()
    assert [*found, fight["x"].hp, fight.dealt("b", "y")] == expected


@talent("inspiring-presence", without=[FLAT, FLAT, FLAT], having=[FLAT, ADV, FLAT])
def test_an_inspiring_presence_helps_each_allys_first_roll(trial, expected):
    fight = trial()
    found = [fight.on_attack("a"), fight.on_attack("b")]
    fight.roll("b", "attribute:str", 20)
    fight.round()
    assert [*found, fight.on_attack("b")] == expected


@talent(
    "master-tactician", without=[2, FLAT, FLAT, FLAT, False], having=[2, FLAT, ADV, FLAT, False]
)
def test_a_master_tactician_gives_allies_advantage_once_a_day(trial, expected):
    fight = trial()
    fight.call()
    found = [fight["a"].ap, fight.on_attack("a"), fight.on_attack("b")]
    fight.attack("b", "x", 98)
    fight.round()
    assert [*found, fight.on_attack("b"), fight.can_call()] == expected


@talent(
    "dark-channel",
    without=[2, FLAT, FLAT, 8, 8, 65, 65, 65],
    having=[1, ADV, ADV, 13, 13, 65, 55, 45],
)
def test_a_dark_channel_gives_the_party_5_and_advantage_for_10_hp_a_turn(trial, expected):
    fight = trial()
    fight.call()
    found = [fight["a"].ap, *map(fight.on_attack, "ab"), *(fight.dealt(w, roll=43) for w in "ab")]
    assert [*found, *fight.each_round(3, lambda: fight["a"].hp)] == expected


@talent("vanguards-lead", without=[False, 6, 6, 1], having=[False, 6, 7, 1])
def test_a_move_of_3_m_gives_an_ally_a_reaction(trial, expected):
    fight = trial()
    after_2_m = fight.after("use", "a", "move", meters=2).can_call("b")
    fight.use("a", "move", meters=3)
    fight.call("b")
    assert [after_2_m, fight["a"].reactions, fight["b"].reactions, fight["a"].ap] == expected


@talent("redirection", without=[6, 6, 2], having=[5, 7, 2])
def test_redirection_hands_an_ally_a_reaction(trial, expected):
    fight = trial()
    fight.call("b")
    assert [fight["a"].reactions, fight["b"].reactions, fight["a"].ap] == expected


@talent("guardian", without=[65, 55, 6], having=[57, 65, 5])
def test_a_guardian_takes_an_allys_hit_on_their_own_armor(trial, expected):
    fight = trial(gear=["chain-mail"])
    fight.attack("x", "b", 45)
    fight.call()
    assert [*fight.hp("ab"), fight["a"].reactions] == expected


@talent("martyrs-shield", without=[65, 55, 6], having=[60, 60, 5])
def test_a_martyr_takes_half_of_an_allys_hit(trial, expected):
    fight = trial()
    fight.attack("x", "b", 45)
    fight.call()
    assert [*fight.hp("ab"), fight["a"].reactions] == expected


@pytest.mark.parametrize("slug", ["guardian", "martyrs-shield"])
def test_nobody_steps_into_their_own_hit_or_one_that_missed(slug):
    fight = Trial(slug, True)
    fight.attack("x", "a", 45)
    fight.attack("y", "b", 98)
    assert (fight.offers("a"), fight.can_call()) == ([], False)


@talent("shield-of-the-people", without=[65, 43, 2, 6], having=[43, 65, 1, 6])
def test_a_shield_of_the_people_takes_every_hit_on_one_ally(trial, expected):
    fight = trial()
    fight.call("b")
    for enemy in "xy":
        fight.attack(enemy, "b", 45)
    assert [*fight.hp("ab"), fight["a"].ap, fight["a"].reactions] == expected
