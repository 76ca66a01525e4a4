"""Talents that keep their owner from harm, and those that spend a Reaction."""

from characters.engine.combat import commands
from tests.combat.talents.trial import ADV, FLAT, Trial, talent

FENCER = {"gear": ["short-sword"], "style": "finesse"}
SHIELD = {"gear": ["round-shield"], "style": "shields"}
NEEDING_TALENTS = {"switches": {"defenses_need_talents": True}}
REACTIONS = {"dodge": "dodge", "blocker": "block", "parry": "parry"}
KINDS = ("physical", "blunt", "fire", "cold", "psychic")


@talent(*REACTIONS, without=[True, False], having=[True, True])
def test_a_reaction_needs_its_talent_only_where_the_gm_says_so(trial, expected):
    fights = [trial(gear=["mace", "round-shield"], **more) for more in ({}, NEEDING_TALENTS)]
    way = REACTIONS[fights[0].slug]
    assert [fight.allows("take", "a", 20, damage=9, reaction=way) for fight in fights] == expected


@talent("parry", without=[20, 20], having=[10, 20])
def test_the_parry_talent_parries_melee_on_agi(trial, expected):
    fight = trial(style="unarmed")
    found = [fight.taken("a", 45, damage=20, reaction="parry", ranged=r) for r in (False, True)]
    assert found == expected


def by_kind(fight):
    return [fight.taken(kind=kind) for kind in KINDS]


@talent("durable", without=[10] * 5, having=[5, 5, 5, 5, 10])
def test_durable_is_5_defense(trial, expected):
    assert by_kind(trial()) == expected


@talent("steel-resolve", without=[10] * 5, having=[8, 8, 10, 10, 10])
def test_steel_resolve_is_2_defense_against_the_physical(trial, expected):
    assert by_kind(trial()) == expected


@talent("shadow-shield", without=[10] * 5, having=[7] * 5)
def test_shadow_shield_absorbs_3_of_anything(trial, expected):
    assert by_kind(trial()) == expected


@talent("stones-fortitude", without=[10] * 5, having=[10, 5, 10, 10, 10])
def test_stones_fortitude_halves_the_blunt(trial, expected):
    assert by_kind(trial()) == expected


@talent("battle-scarred", without=[10] * 5, having=[10, 10, 5, 10, 10])
def test_battle_scarred_halves_the_chosen_kind(trial, expected):
    assert by_kind(trial(choice="Fire")) == expected


@talent("oceans-blessing", without=[10] * 5, having=[10, 10, 10, 5, 10])
def test_oceans_blessing_halves_the_cold(trial, expected):
    assert by_kind(trial()) == expected


@talent("hopeless-resilience", "toughened-resolve", without=[10] * 5, having=[10, 10, 10, 10, 5])
def test_resistance_halves_the_psychic(trial, expected):
    assert by_kind(trial()) == expected


@talent("imp-tough-resolve", without=[10] * 5, having=[10, 10, 10, 10, 0])
def test_immunity_stops_the_psychic(trial, expected):
    assert by_kind(trial()) == expected


@talent("abyssal-reckoning", without=[10, 9], having=[10, 2])
def test_abyssal_reckoning_halves_and_adds_5_defense_below_10_hp(trial, expected):
    assert [trial(state={"hp-lost": 65 - hp}).taken(damage=14) for hp in (10, 9)] == expected


@talent("guardian-resilience", "improvised-defense", without=[10, 10], having=[5, 10])
def test_5_defense_where_the_player_says_that_it_fits(trial, expected):
    fight = trial()
    assert [fight.taken(guards=fight.chosen), fight.taken()] == expected


@talent("improvised-defense", without=False, having=True)
def test_a_pitchfork_can_block(trial, expected):
    fight = trial()
    assert (
        fight.allows("take", "a", 20, damage=9, reaction="block", guards=fight.chosen) == expected
    )


@talent("defensive-stance", without=[2, 10, 10, 10], having=[1, 8, 8, 8])
def test_a_defensive_stance_takes_2_off_all_damage(trial, expected):
    fight = trial()
    fight.call()
    found = [fight["a"].ap, fight.taken(direct=True)]
    assert [*found, *fight.each_round(2, fight.taken)] == expected


@talent("fates-embrace", without=[10, 10, 10, 10, False], having=[0, 0, 0, 10, False])
def test_fates_embrace_stops_all_damage_for_3_turns_once_a_day(trial, expected):
    fight = trial()
    fight.call()
    assert [*fight.each_round(4, fight.taken), fight.can_call()] == expected


@talent("master-of-defense", without=[{FLAT}, FLAT], having=[{ADV}, FLAT])
def test_a_master_of_defense_has_advantage_on_every_reaction(trial, expected):
    fight = trial()
    assert [fight.on_reactions(), fight.on_attack()] == expected


@talent("smart-fighting", without=[{FLAT}, {FLAT}], having=[{FLAT}, {ADV}])
def test_smart_fighting_needs_cover(trial, expected):
    fight = trial()
    assert [fight.on_reactions(), fight.after("adjust", "a", "cover").on_reactions()] == expected


@talent(
    "strength-in-grief",
    without=[2, (FLAT, {FLAT}), (FLAT, {FLAT})],
    having=[1, (ADV, {ADV}), (FLAT, {FLAT})],
)
def test_strength_in_grief_is_advantage_both_ways_for_a_turn(trial, expected):
    fight = trial()
    fight.call()
    left = fight["a"].ap
    assert [
        left,
        *fight.each_round(2, lambda: (fight.on_attack(), fight.on_reactions())),
    ] == expected


@talent(
    "combat-transcend",
    without=[2, *[({FLAT}, 5, 5)] * 4],
    having=[1, *[({ADV}, 6, 5)] * 3, ({FLAT}, 5, 5)],
)
def test_combat_transcend_is_advantage_and_free_dodges_for_3_rounds(trial, expected):
    def measure():
        ends = [fight.after("take", "a", 20, damage=1, reaction=r) for r in ("dodge", "parry")]
        return fight.on_reactions(), *(end["a"].reactions for end in ends)

    fight = trial()
    fight.call()
    assert [fight["a"].ap, *fight.each_round(4, measure)] == expected


@talent("duelist", without=5, having=6)
def test_a_duelist_has_one_more_reaction(trial, expected):
    assert trial().after("take", "a", 20, damage=1, reaction="dodge")["a"].reactions == expected


@talent("vanguard-reflexes", without=[4, 4, 4, 4], having=[4, 5, 6, 6])
def test_vanguard_reflexes_regain_one_each_round(trial, expected):
    fight = trial()
    fight.adjust("a", "reactions", -2)
    assert fight.each_round(4, lambda: fight["a"].reactions) == expected


@talent("uncanny-defense", without=[57, 6], having=[62, 5])
def test_uncanny_defense_halves_a_hit_before_defense_for_a_reaction(trial, expected):
    fight = trial(gear=["chain-mail"])
    fight.attack("x", "a", 45, guards=fight.chosen)
    assert [fight["a"].hp, fight["a"].reactions] == expected


@talent("counter-attack", without=[55, 40, 6, 2], having=[60, 32, 5, 2])
def test_a_counter_attack_halves_and_strikes_back_for_one_reaction(trial, expected):
    fight = trial()
    fight.attack("x", "a", 45)
    fight.call("x", 45)
    assert [*fight.hp("ax"), fight["a"].reactions, fight["a"].ap] == expected


@talent("riposte", without=[False, 40, 5, 2], having=[False, 33, 4, 2])
def test_a_riposte_follows_a_parry_that_succeeds(trial, expected):
    fight = trial(**FENCER)
    on_a_failure = fight.after("attack", "x", "a", 45, 98, reaction="parry").can_call("x", 45)
    fight.attack("x", "a", 45, 45, reaction="parry")
    fight.call("x", 45)
    assert [on_a_failure, fight["x"].hp, fight["a"].reactions, fight["a"].ap] == expected


def test_a_riposte_follows_no_parry_with_another_styles_weapon():
    fight = Trial("riposte", True, gear=["mace", "dagger"])
    ends = [
        fight.after("attack", "x", "a", 45, 20, reaction=f"parry:{w}") for w in ("dagger", "mace")
    ]
    assert [end.offers("a") for end in ends] == [["Riposte"], []]


@talent("shield-wall", without=[False, False, 40, 5, 2], having=[False, False, 36, 4, 2])
def test_shield_wall_bashes_after_a_block_that_succeeds(trial, expected):
    fight = trial(**SHIELD)
    unasked = fight.allows("attack", "a", "x", 45, weapon="shield-bash")
    on_a_failure = fight.after("attack", "x", "a", 45, 98, reaction="block").can_call("x", 45)
    fight.attack("x", "a", 45, 45, reaction="block")
    fight.call("x", 45)
    assert [unasked, on_a_failure, fight["x"].hp, fight["a"].reactions, fight["a"].ap] == expected


@talent("fortunes-reversal", without=[55, 6, {"bleeding"}], having=[65, 5, set()])
def test_fortunes_reversal_makes_a_hit_miss_for_a_reaction(trial, expected):
    for target in "ab":
        fight = trial()
        fight.attack("x", target, 45)
        fight.call()
        assert [fight[target].hp, fight["a"].reactions, fight.conditions(target)] == expected


@talent("sanctuary-of-status", without=[11, 10, 10], having=[0, 7, 10])
def test_whoever_would_strike_first_must_pass_ins(trial, expected):
    fight = trial()
    # With the talent the first die is the enemy's INS of 50, and without it the attack.
    found = [fight.dealt("x", "a", 51), fight.dealt("x", "a", 45, 15)]
    fight.attack("a", "y", 98)
    assert [*found, fight.dealt("x", "a", 45, 15)] == expected


@talent("iron-will", without=[False, 70, 6, False], having=[False, 75, 7, False])
def test_iron_will_earns_a_point_from_a_hurt_for_5_or_a_reaction(trial, expected):
    fight = trial()
    unhurt = fight.can_call()
    fight.attack("x", "a", 45)
    bonus = fight.score("attribute:str", using=fight.chosen)
    fight.call()
    assert [unhurt, bonus, fight["a"].reactions, fight.can_call()] == expected


@talent("unyielding-spirit", without=[(0, 0)] * 3, having=[(1, 10), (0, 0), (1, 10)])
def test_unyielding_spirit_happens_by_itself_once_a_fight(trial, expected):
    once = trial().after("take", "a", damage=70)
    twice = once.after("take", "a", damage=70)
    anew = once.after("play", commands.End()).after("play", commands.Begin())
    ends = once, twice, anew.after("take", "a", damage=70)
    assert [(end["a"].hp, end["a"].temporary_hp) for end in ends] == expected


@talent("unyielding-spirit", without=0, having=1)
def test_unyielding_spirit_answers_the_last_hp_paid_too(trial, expected):
    fight = trial("blood-offering", state={"hp-lost": 60})
    fight.attack("a", "x", 45, using=["blood-offering"])
    assert fight["a"].hp == expected


@talent("cursed-rebirth", without=[False, 0, False], having=[False, 15, False])
def test_cursed_rebirth_raises_its_owner_with_15_once_a_day(trial, expected):
    fight = trial()
    while_standing = fight.can_call()
    fight.take("a", damage=70)
    fight.call()
    again = fight.after("take", "a", damage=70).can_call()
    assert [while_standing, fight["a"].hp, again] == expected


@talent("north-burn-breath", without=[0, 2, 10], having=[5, 2, 5])
def test_north_burn_breath_is_5_temporary_hp_that_do_not_stack(trial, expected):
    fight = trial()
    fight.each_round(2, fight.call)
    assert [fight["a"].temporary_hp, fight["a"].ap, fight.taken()] == expected
