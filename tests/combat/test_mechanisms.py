"""Each mechanism of the engine, once. A hit of 45 deals 10 with the Hand Axe or a club."""

from dataclasses import replace

import pytest

from characters.engine.combat import commands, options
from characters.engine.combat.creatures import creature_of
from characters.engine.combat.current_values import effects_on
from characters.engine.combat.playing import play
from characters.engine.entries import Gain, Grant
from characters.engine.play.moves import IllegalMove, Objection
from rules.actions import ActionEffect, Afflict, Damage, TriggerEffect
from rules.book import CreatureAbility, CreatureAttack
from tests.combat.arena import Arena, brute, hero


def duel(*talents, **more):
    return Arena(a=hero(*talents, **more), x=brute())


def test_a_turn_has_2_ap_and_halves_its_later_attacks():
    fight = duel()
    targets = [fight.attack("a", "x", 98).throws[0].target for _ in range(2)]
    with pytest.raises(Objection, match="takes 1 AP, with none left"):
        fight.attack("a", "x", 98)
    targets.append(fight.attack("a", "x", 98, anyway=True).throws[0].target)
    fight.round()
    assert (targets, fight["a"].ap) == ([70, 35, 35], 2)


def test_a_known_fact_needs_no_tick_and_bars_one():
    fight = duel("bloodied-fury")
    with pytest.raises(Objection, match="only if you are below half"):
        fight.attack("a", "x", 45, using=["bloodied-fury"])
    fight.adjust("a", "hp", -33)
    fight.attack("a", "x", 45)
    assert fight["x"].hp == 40 - 13


def test_a_talent_that_readies_an_attack_costs_its_own_ap_either_way():
    ahead, along = duel("empower"), duel("empower")
    ahead.use("a", "empower")
    ahead.attack("a", "x", 45)
    along.attack("a", "x", 45, using=["empower"])
    assert [(f["x"].hp, f["a"].ap, f["a"].ip) for f in (ahead, along)] == [(22, 0, 19)] * 2


def test_focus_is_lost_with_its_turn():
    fight = duel("focus")
    fight.use("a", "focus")
    fight.round()
    assert fight.attack("a", "x", 26).throws[0].roll == 26


def test_a_styles_attack_needs_its_weapon():
    with pytest.raises(Objection, match="the style is Two-Handed"):
        duel("breaker").attack("a", "x", 45, using=["breaker"])


def test_two_of_one_weapon_are_both_in_hand():
    fight = duel("dual-wielding", gear=["dagger"], entries=[Gain(item="dagger")])
    fight.use("a", "dual-wielding", "x", 25)
    assert fight["x"].hp == 40 - (4 + 4 + 2 - 2)


def test_what_a_character_starts_ends_with_the_enemies_turn():
    fight = duel("spell-craft")
    fight.use("a", "salt-statue", "x", 35)
    fight.turn()
    assert [(e.name, e.left) for e in effects_on(fight.combat, fight["x"])] == [("Stunned", 1)]
    with pytest.raises(Objection, match="Stunned: unable to attack"):
        fight.attack("x", "a", 45)
    fight.turn()
    assert fight.conditions("x") == set()


def test_what_an_enemy_starts_ends_with_its_bearers_turn():
    glare = ActionEffect(ap=1, at="enemy", then=(Afflict(condition="blinded", rounds=1),))
    fight = Arena(a=hero(), x=brute(abilities=(CreatureAbility(name="Glare", effects=(glare,)),)))
    fight.turn()
    fight.use("x", "glare", "a")
    fight.round()
    assert fight.conditions("a") == {"blinded"}
    fight.turn()
    assert fight.conditions("a") == set()


def test_the_fights_end_leaves_nothing_of_it():
    fight = Arena(a=hero("berserk", "skalds-song", "iron-will"), b=hero(), x=brute())
    fight.use("a", "berserk")
    fight.use("a", "skalds-song")
    fight.attack("x", "a", 45)
    fight.play(commands.End())
    assert fight["a"].state.counters == {"equipped:hand-axe": 1, "hp-lost": 10}
    assert fight["b"].state.counters == {"equipped:hand-axe": 1}


def test_an_aura_spares_its_owner_does_not_stack_and_can_be_dropped():
    fight = Arena(a=hero("guardian-aura"), b=hero("guardian-aura"), c=hero(), x=brute())
    assert [fight.defense(who) for who in "abcx"] == [5, 5, 5, 2]
    fight.adjust("b", "hp", -65)
    fight.adjust("c", "dropped:guardian-aura")
    assert [fight.defense(who) for who in "abc"] == [0, 5, 0]


def test_an_aura_for_the_adjacent_is_asked_about_and_remembered_for_the_round():
    fight = Arena(a=hero("shield-wall"), b=hero(), x=brute())
    assert fight.defense("b") == 0
    fight.take("b", damage=2, guards=["shield-wall"])
    assert (fight["b"].hp, fight.defense("b")) == (65, 2)
    fight.round()
    assert fight.defense("b") == 0


def test_a_mark_moves():
    fight = Arena(a=hero("hunters-mark"), x=brute(), y=brute())
    for target in "xy":
        fight.use("a", "hunters-mark", target)
    for target in "xy":
        fight.round()
        fight.attack("a", target, 45)
    assert (fight["x"].hp, fight["y"].hp) == (32, 30)


def test_an_offer_is_not_halved_and_lapses():
    fight = Arena(a=hero("cleave"), x=brute(hp=5), y=brute(hp=5), z=brute())
    fight.attack("a", "x", 45)
    assert fight.use("a", "cleave", "y", 45).throws[0].target == 70
    assert (fight.offers("a"), fight["a"].ap) == (["Cleave"], 1)
    fight.turn()
    with pytest.raises(Objection, match="not on offer"):
        fight.use("a", "cleave", "z", 45)


@pytest.mark.parametrize("landing", ["at-once", "reaction", "nod"])
def test_stepping_in_comes_to_the_same_before_or_after_a_hit_lands(landing):
    fight = Arena(a=hero("guardian"), b=hero(), x=brute(), landing=landing)
    fight.attack("x", "b", 45)
    assert (fight["b"].hp, fight.offers("a")) == (55 if landing == "at-once" else 65, ["Guardian"])
    fight.use("a", "guardian")
    if landing != "at-once":
        fight.take("a")
    assert (fight["a"].hp, fight["a"].reactions, fight["b"].hp) == (55, 5, 65)
    assert fight.conditions("b") == set()


def test_a_late_dodge_takes_back_even_a_felling_blow():
    fight = duel(state={"hp-lost": 60})
    fight.attack("x", "a", 45)
    fight.take("a", 20, reaction="dodge")
    assert (fight["a"].hp, fight.conditions("a")) == (5, set())


def test_a_counter_attack_halves_the_hit_and_strikes_back():
    fight = duel("counter-attack")
    fight.attack("x", "a", 45)
    fight.use("a", "counter-attack", "", 45)
    assert (fight["a"].hp, fight["a"].reactions, fight["a"].ap, fight["x"].hp) == (60, 5, 2, 32)


def test_a_free_trigger_happens_by_itself():
    fight = duel("unyielding-spirit")
    fight.take("a", damage=99)
    assert (fight["a"].hp, fight["a"].temporary_hp) == (1, 10)
    fight.take("a", damage=99)
    assert fight["a"].status == "dying"


def test_only_reviving_raises_anyone_in_a_fight_and_medicine_steadies():
    fight = Arena(a=hero("healing-touch", "death-awakens"), b=hero(), x=brute())
    fight.take("b", damage=99)
    with pytest.raises(Objection, match="only reviving"):
        fight.use("a", "healing-touch", "b")
    fight.use("a", "medicine", "b", 20)
    assert (fight["b"].status, fight.conditions("b")) == ("stable", set())
    fight.take("b", 100, damage=5, critical=True)
    assert fight["b"].status == "dead"
    fight.use("a", "death-awakens", "b")
    assert (fight["b"].hp, fight["b"].state.about("injury")) == (15, {})


@pytest.mark.parametrize(
    ("talent", "kind", "lost"),
    [
        ("steel-resolve", "blunt", 8),
        ("steel-resolve", "fire", 10),
        ("toughened-resolve", "psychic", 5),
        ("stones-fortitude", "physical", 10),
        ("shadow-shield", "psychic", 7),
    ],
)
def test_the_kind_of_damage_decides_what_guards_against_it(talent, kind, lost):
    fight = duel(talent)
    fight.take("a", damage=10, kind=kind)
    assert (65 - fight["a"].hp, bool(fight.conditions("a"))) == (lost, kind != "psychic")


def test_a_chosen_kind_of_damage_is_known():
    fight = duel(entries=[Grant(talent="battle-scarred", choice="Fire")])
    fight.take("a", damage=10, kind="fire")
    assert fight["a"].hp == 60


@pytest.mark.parametrize(("weapon", "hp"), [("morning-star", 32), ("warhammer", 32), ("mace", 34)])
def test_a_weapon_can_ignore_armor_or_a_shield(weapon, hp):
    fight = Arena(a=hero(gear=[weapon]), x=brute(defense=4, shield=2))
    fight.attack("a", "x", 45)
    assert fight["x"].hp == hp


def test_an_enemy_reacts_by_the_fights_setting_and_its_bite_can_poison():
    venom = TriggerEffect(
        moments=("hit",), automatic=True, at="enemy", then=(Afflict(condition="poisoned"),)
    )
    bite = CreatureAttack(name="Bite", score=60, damage=3, effects=(venom,))
    fight = Arena(a=hero(), x=brute(reactions=1, attributes={"agi": 80}, attacks=(bite,)))
    fight.play(commands.SetFight(enemies_react=True))
    assert fight.attack("a", "x", 45, 75).upshot == "Dodged"
    fight.attack("x", "a", 45)
    assert (fight["x"].reactions, fight.conditions("a")) == (0, {"bleeding", "poisoned"})


def test_a_group_takes_its_targets_in_turn_and_passes_over_the_stunned():
    fight = Arena(a=hero(), b=hero(), x=brute(), y=brute(), z=brute())
    fight.adjust("z", "condition:stunned")
    report = fight.play(commands.GroupAttack(who=("x", "y", "z"), at=("a", "b"), dice=(45, 25)))
    assert (fight["a"].hp, fight["b"].hp) == (55, 57)
    assert report.upshot == "2 hits: A loses 10 HP, B loses 8 HP"
    assert report.lines == ("Z: Stunned: unable to attack.",)


def test_a_golem_fights_on_the_partys_side():
    fight = Arena(a=hero("rituals"), x=brute(), started=False)
    fight.use("a", "animate-mud", "", 35)
    fight.play(commands.Begin())
    fight.attack("mud-golem", "x", 58)
    assert (fight["x"].hp, fight.combat.turn_of("mud-golem")) == (35, "rearguard")


def test_a_character_made_into_an_enemy_keeps_talents_and_spells():
    rival = creature_of(hero("durable", "merciless", "spell-craft", gear=["long-sword"]))
    fight = Arena(a=hero(), x=rival)
    fight.use("x", "the-knot", "a", 35)
    assert (fight.defense("x"), fight["x"].ip, fight["a"].hp) == (5, 15, 59)
    assert "Merciless: advantage." in fight.attack("x", "a", 98).lines


def test_moving_helping_preparing_and_standing_up():
    fight = Arena(a=hero(), b=hero(), x=brute())
    fight.use("a", "move")
    fight.use("a", "help", "b")
    fight.use("b", "prepare")
    fight.adjust("b", "condition:prone")
    fight.use("b", "stand-up")
    fight.turn()
    assert fight.attack("b", "x", 26).throws[0].roll == 62
    assert (fight.defense("a"), fight["b"].reactions, fight.conditions("b")) == (3, 5, set())


@pytest.mark.parametrize(("talents", "ap"), [((), 0), (("swift-blade",), 1)])
def test_a_swap_takes_1_ap_or_the_zero_cost_action(talents, ap):
    fight = duel(*talents)
    fight.play(commands.Swap(who="a", sheathe="hand-axe"))
    assert "Hand Axe" not in fight.options("a")
    fight.play(commands.Swap(who="a", draw="hand-axe"))
    assert fight["a"].ap == ap


@pytest.mark.parametrize(
    ("talents", "state", "kept"),
    [((), "cover", 26), (("calm-shooting",), "cover", 62), ((), "condition:prone", 26)],
)
def test_cover_and_lying_prone_hinder_a_shot(talents, state, kept):
    fight = duel(*talents, gear=["short-bow"], style="marksmanship")
    fight.adjust("x", state)
    assert fight.attack("a", "x", 62).throws[0].roll == kept


def test_a_fall_can_be_halved_and_allows_no_reaction():
    fight = duel()
    fight.play(commands.Fall(who="a", meters=10, tumble=True, dice=(25,)))
    assert (fight["a"].hp, fight.conditions("a")) == (58, set())
    with pytest.raises(Objection, match="allows no Reaction"):
        fight.take("a", 20, damage=5, direct=True, reaction="dodge")


def test_fear_takes_ip_from_whoever_does_not_resist():
    fight = Arena(a=hero("noble-aegis"), b=hero(), x=brute())
    for who in "ab":
        fight.play(commands.Fear(who=who, ip=20, dice=(82,)))
    assert (fight.conditions("a"), fight["b"].ip) == ({"frightened"}, 20)


def test_fire_and_poison_bite_until_their_checks_end_them():
    fight = duel(state={"condition:burning": 1, "condition:poisoned": 1})
    fight.use("a", "poisoned", "", 98)
    with pytest.raises(Objection, match="used this round"):
        fight.use("a", "poisoned", "", 33)
    fight.use("a", "burning", "", 15)
    fight.round()
    fight.use("a", "poisoned", "", 33)
    assert (fight["a"].hp, fight.conditions("a")) == (65 - 3 - 1, set())


def test_injuries_cost_ap_and_wear_off_by_a_d4():
    fight = duel()
    fight.take("a", 5, damage=1, critical=True)
    fight.take("a", 25, 2, damage=1, critical=True)
    fight.round()
    assert (fight["a"].ap, fight["a"].state["injury:knocked-senseless"]) == (1, 1)
    fight.round()
    assert (fight["a"].ap, fight["a"].state["injury:knocked-senseless"]) == (2, 0)


def test_an_item_is_used_up_and_throws_its_d10():
    fight = duel(gear=["holy-water"])
    fight.use("a", "holy-water", "x", 7)
    assert (fight["x"].hp, fight["a"].profile.gear) == (35, [])


def test_a_whetstone_is_spent_by_a_hit_and_not_by_a_miss():
    fight = duel(gear=["hand-axe", "whetstone"], state={"lasting:whetstone": 1})
    fight.attack("a", "x", 98)
    fight.attack("a", "x", 25)
    assert (fight["x"].hp, fight["a"].state["lasting:whetstone"]) == (33, 0)


def test_a_claw_needs_its_form_and_a_ritual_takes_nothing_meant_for_spells():
    with pytest.raises(Objection, match="only if Shape Shift is in effect"):
        duel("shape-shift").attack("a", "x", 25, weapon="claw")
    with pytest.raises(Objection, match="only if it is a spell"):
        Arena(a=hero("rituals", "coven-bond"), started=False).use(
            "a", "cleanse", "", 25, using=["coven-bond"]
        )


def test_momentum_comes_once_however_the_turn_is_set_back():
    fight = duel(state={})
    fight.adjust("a", "reactions", -3)
    fight.play(commands.Wait(who="a"))
    fight.turn()
    fight.turn()
    fight.play(commands.SetFight(turn="enemies"))
    fight.turn()
    assert fight["a"].reactions == 4


@pytest.mark.parametrize(("timer", "turn"), [("turns", "vanguard"), ("rounds", "enemies")])
def test_a_duration_counts_once_however_the_turn_is_set_back(timer, turn):
    fight, left = duel(), f"{timer}:condition:prone"
    fight.play(commands.SetCounters(who="a", counters={"condition:prone": 1, left: 3}))
    fight.turn()
    fight.turn()
    fight.play(commands.SetFight(turn=turn))
    fight.turn()
    assert fight["a"].state[left] == 2


def test_an_initiative_roll_that_comes_late_leaves_the_place():
    fight = Arena(a=hero(), x=brute(), rearguard=["a"])
    assert (fight.roll("a", "initiative", 5).place, fight.combat.turn_of("a")) == (
        None,
        "rearguard",
    )


def test_options_give_cost_chance_targets_and_the_reason_against():
    fight = Arena(a=hero("coup-de-grace", "breaker"), x=brute(), y=brute())
    fight.adjust("y", "condition:prone")
    found = fight.options("a")
    grace = found["Coup de Grace"]
    assert (str(grace.cost), grace.targets, grace.chance, grace.obstacle) == (
        "1 AP",
        ("y",),
        90,
        "",
    )
    assert (found["Breaker"].can_overrule, found["Stand Up"].can_overrule) == (True, True)
    fight.play(replace(grace.command, at=grace.targets, dice=(45,)))
    assert fight["y"].hp == 40 - (2 * 11 - 2)


def test_the_ways_to_meet_a_hit_and_its_forecast():
    fight = Arena(a=hero(), x=brute(), landing="reaction")
    fight.attack("x", "a", 45)
    ways = options.answers(fight.combat, *fight.combat.hits)
    assert [(way.name, way.chance) for way in ways if not way.obstacle] == [
        ("Take it", None),
        ("Dodge", 65),
        ("Parry with Hand Axe", 70),
    ]
    assert options.forecast(fight.combat, ways[1].command) == {
        "If it succeeds": [0],
        "If it fails": [10],
    }


def test_with_no_enemy_the_rest_is_a_line_to_read_out():
    fight = Arena(a=hero("spiritual-shackles"))
    report = fight.use("a", "spiritual-shackles")
    assert (report.upshot, fight["a"].ap) == ("5 damage", 1)
    assert "Immobilized" in report.lines[-1]


def test_two_triggers_cannot_set_each_other_off_for_ever():
    thorns = TriggerEffect(moments=("hurt",), automatic=True, at="enemy", then=(Damage(amount=3),))
    thorny = brute(abilities=(CreatureAbility(name="Thorns", effects=(thorns,)),))
    fight = Arena(x=thorny, y=thorny)
    fight.attack("x", "y", 45)
    assert (fight["x"].hp, fight["y"].hp) == (36, 29)


def test_a_command_that_lacks_a_die_or_names_nothing_is_refused():
    with pytest.raises(IllegalMove, match="needs another d100"):
        duel().attack("a", "x")
    with pytest.raises(IllegalMove, match='no "cleve"'):
        duel().attack("a", "x", 45, using=["cleve"])


def test_a_summons_says_who_has_come():
    combat = Arena(a=hero("rituals"), x=brute(), started=False).combat
    ritual = commands.UsePower(who="a", with_="animate-mud")
    told = [play(combat, ritual, lambda die=die: die).report.upshot for die in (35, 94)]
    assert told == [f"Mud Golem joins {combat['a'].name}", "It fails"]


def test_counters_that_are_set_are_told_in_words():
    counters = {"hp-lost": 129, "condition:prone": 1, "attacks-made": 1}
    report = play(duel().combat, commands.SetCounters(who="a", counters=counters)).report
    assert (report.lines[0], report.lines[-2:]) == ("HP 65 → 0.", ("Dying.", "Prone is in effect."))
