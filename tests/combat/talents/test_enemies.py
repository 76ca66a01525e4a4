"""Talents that hinder enemies, and those that bear on magic."""

from tests.combat.talents.trial import ADV, DIS, FLAT, talent

PEACE = {"started": False}


@talent("avalanche-strike", without=[set(), set(), set(), 2], having=[{"prone"}, set(), set(), 1])
def test_an_avalanche_fells_those_in_its_cone(trial, expected):
    fight = trial()
    fight.call("x")
    assert [*map(fight.conditions, "xyb"), fight["a"].ap] == expected


@talent("entangling-vines", without=[set(), set(), 2], having=[{"immobilized"}, set(), 1])
def test_vines_immobilize_whoever_fails_str(trial, expected):
    fight = trial()
    fight.call("", 51, 50)
    assert [*map(fight.conditions, "xy"), fight["a"].ap] == expected


@talent("spiritual-shackles", without=[40, 40, 5, 2], having=[37, 40, 0, 1])
def test_shackles_deal_5_and_immobilize_one(trial, expected):
    fight = trial()
    fight.call("x")
    assert [*fight.hp("xy"), fight.speed("x"), fight["a"].ap] == expected


@talent("tide-caller", without=[5, 5, 6, 2], having=[2, 2, 6, 1])
def test_a_tide_halves_enemies_speed(trial, expected):
    fight = trial()
    fight.call()
    assert [*map(fight.speed, "xyb"), fight["a"].ap] == expected


@talent("harbingers-lament", without=[40, 40, 65, set(), 2], having=[25, 25, 65, {"stunned"}, 1])
def test_a_lament_deals_every_enemy_15_psychic_and_stuns(trial, expected):
    fight = trial()
    fight.call()
    assert [*fight.hp("xyb"), fight.conditions("y"), fight["a"].ap] == expected


@talent("bane-of-fate", without=[40, 40, 60, 50, 70, 2], having=[37, 37, 55, 45, 70, 1])
def test_a_bane_deals_5_and_takes_5_from_every_check(trial, expected):
    fight = trial()
    fight.call()
    scores = [fight.to_hit("x", "a"), fight.score("attribute:str", "y"), fight.to_hit("b")]
    assert [*fight.hp("xy"), *scores, fight["a"].ap] == expected


@talent("dirge-of-despair", without=[2, 70, 60, 60, 60, 60], having=[1, 70, 55, 55, 55, 60])
def test_a_dirge_takes_5_from_enemies_attacks_for_3_turns(trial, expected):
    fight = trial()
    fight.call()
    found = [fight["a"].ap, fight.to_hit("b")]
    assert [*found, *fight.each_round(4, lambda: fight.to_hit("y", "a"))] == expected


@talent("cursed-aura", without=[60, 70, 50, 50], having=[55, 70, 45, 50])
def test_a_cursed_aura_takes_5_from_enemies_attacks_and_saves(trial, expected):
    fight = trial()
    save = fight.after("use", "b", "morale", "x", 45, 98).throw("x").target
    dodge = fight.after("take", "x", 98, damage=1, reaction="dodge").throw("x").target
    assert [fight.to_hit("x", "b"), fight.to_hit("b"), save, dodge] == expected


@talent("master-of-misfortune", without=[55, 45], having=[50, 30])
def test_a_master_of_misfortune_doubles_the_penalties_of_their_curses(trial, expected):
    fight = trial("cursed-aura", "dirge-of-despair", "bane-of-fate")
    by_the_aura = fight.to_hit("x", "a")
    fight.use("a", "dirge-of-despair")
    fight.use("a", "bane-of-fate")
    assert [by_the_aura, fight.to_hit("x", "a")] == expected


@talent("distracting-coin", without=[2, FLAT, FLAT, FLAT], having=[1, DIS, FLAT, FLAT])
def test_a_coin_spoils_one_enemys_next_roll(trial, expected):
    fight = trial()
    fight.call("x")
    found = [fight["a"].ap, fight.on_attack("x", "a"), fight.on_attack("y", "a")]
    fight.roll("x", "attribute:str", 20)
    assert [*found, fight.on_attack("x", "a")] == expected


@talent("harrying-strike", without=[2, FLAT, FLAT, FLAT], having=[1, DIS, FLAT, FLAT])
def test_harrying_spoils_one_enemys_next_defense(trial, expected):
    fight = trial()
    fight.call("x")
    found = [fight["a"].ap, fight.on_reaction(who="x"), fight.on_attack("x", "a")]
    fight.take("x", 20, damage=1, reaction="dodge")
    fight.adjust("x", "reactions")
    assert [*found, fight.on_reaction(who="x")] == expected


@talent("intimidation", without=[FLAT, 2, FLAT, FLAT], having=[FLAT, 1, DIS, FLAT])
def test_whoever_loses_a_morale_check_has_disadvantage_for_a_round(trial, expected):
    fight = trial()
    unshaken = fight.after("call", "x", 35, 45).on_attack("x", "a")
    fight.call("x", 45, 35)
    found = [unshaken, fight["a"].ap]
    assert [*found, *fight.each_round(2, lambda: fight.on_attack("x", "a"))] == expected


@talent("spell-craft", without=False, having=True)
def test_spell_craft_casts(trial, expected):
    assert trial().allows("use", "a", "the-knot", "x", 35) == expected


@talent("rituals", without=[False, False], having=[True, False])
def test_rituals_are_performed_outside_a_fight(trial, expected):
    assert [
        f.allows("use", "a", "wither", "", 35) for f in (trial(fight=PEACE), trial())
    ] == expected


@talent("coven-bond", without=[40, 40], having=[42, 40])
def test_a_coven_bond_adds_2_to_a_spell_near_a_witch(trial, expected):
    fight = trial("spell-craft")
    ends = [fight.after("use", "a", "the-knot", "x", 98, using=u) for u in (fight.chosen, [])]
    assert [end.throw("a").target for end in ends] == expected


@talent("abyssal-affinity", without=[36, 15], having=[30, 13])
def test_abyssal_affinity_doubles_a_spell_before_defense_for_2_ip(trial, expected):
    fight = trial("spell-craft")
    fight.use("a", "the-knot", "x", 35, using=fight.chosen)
    assert [fight["x"].hp, fight["a"].ip] == expected


@talent("spell-ward", without=FLAT, having=ADV)
def test_a_spell_ward_helps_to_cleanse(trial, expected):
    fight = trial("rituals", fight=PEACE)
    assert fight.edge("a", "use", "a", "cleanse", "b", using=fight.chosen) == expected
