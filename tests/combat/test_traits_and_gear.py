"""Heritage traits, weapon properties, relics and alchemical items, worked from the book."""

import pytest

from characters.engine.combat import commands
from tests.cast import BOOK
from tests.combat.arena import brute
from tests.combat.talents.trial import ADV, DIS, FLAT, Trial

PEACE = {"started": False}


def born(heritage, **more):
    """With a passive talent of that heritage, which bears on nothing here."""
    free = {"zealot": "eldritch-sight", "commoner": "weather-wise", "artisan": "master-crafter"}
    free |= {"merchant": "hidden-pocket", "noble": "master-of-etiquette", "veteran": "vigil"}
    free |= {"outcast": "hidden-pocket", "wanderer": "eldritch-sight"}
    talent, skills = free.get(heritage, "mountain-born"), ("bluff", "riding", "perception")
    return Trial(heritage=heritage, talent=talent, skills=skills, **more)


def carrying(*gear, **more):
    return Trial(gear=["hand-axe", *gear], **more)


def test_grim_resolve_adds_the_better_tens_digit_once_a_day():
    fight = born("clansman")
    assert fight.roll("a", "attribute:ins", 45, using=["trait"]).throws[0].target == 46
    assert not fight.allows("roll", "a", "attribute:ins", 45, using=["trait"])
    assert fight.after("sleep").score("skill:perception", using=["trait"]) == 46


def test_the_unwavering_resist_fear_and_magic():
    found = [born("zealot").against(threat) for threat in ("fear", "charm", "magic", "poison")]
    assert found == [ADV, ADV, ADV, FLAT]


@pytest.mark.parametrize(
    ("heritage", "level", "expected"),
    [("clansman", 1, [DIS, FLAT]), ("commoner", 1, [FLAT, FLAT]), ("commoner", 2, [FLAT, DIS])],
)
def test_the_sturdy_built_ignore_the_first_level_of_exhaustion(heritage, level, expected):
    fight = born(heritage, state={"condition:exhaustion": level})
    assert [fight.on_roll("attribute:str"), fight.on_roll("skill:bluff")] == expected


@pytest.mark.parametrize(
    ("heritage", "skills"),
    [
        ("artisan", "appraise engineering"),
        ("merchant", "barter persuade"),
        ("noble", "persuade diplomacy"),
        ("outcast", "stealth survival"),
        ("warden", "perception survival"),
    ],
)
def test_a_trait_gives_two_skills_advantage_where_the_player_says(heritage, skills):
    fight, keys = born(heritage), [f"skill:{skill}" for skill in (*skills.split(), "bluff")]
    assert [fight.on_roll(key, using=["trait"]) for key in keys] == [ADV, ADV, FLAT]
    assert fight.on_roll(keys[0]) == FLAT


def test_combat_reflexes_are_one_more_reaction_in_round_1():
    fight = born("veteran")
    assert fight.each_round(2, lambda: fight["a"].reactions) == [7, 6]


def test_cursed_insight_is_once_a_day():
    fight = born("wanderer", fight=PEACE).after("use", "a", "trait")
    assert [end.allows("use", "a", "trait") for end in (fight, fight.after("sleep"))] == [
        False,
        True,
    ]


def test_a_falchions_critical_deals_1_more():
    fights = [Trial(gear=[weapon]) for weapon in ("falchion", "bastard-sword")]
    assert [[fight.dealt(), fight.dealt("a", "x", 44, 35)] for fight in fights] == [
        [10, 14],
        [10, 13],
    ]


@pytest.mark.parametrize(
    ("weapon", "dealt"), [("long-sword", [9, 9]), ("morning-star", [10, 9]), ("warhammer", [9, 10])]
)
def test_spikes_ignore_1_of_armor_and_a_hammer_1_of_a_shield(weapon, dealt):
    assert [Trial(gear=[weapon], x=brute(shield=n)).dealt() for n in (0, 2)] == dealt


def test_a_net_restrains_on_a_hit_and_does_no_damage():
    fight = Trial(gear=["weighted-net"], style="throwing")
    hit, miss = (fight.after("attack", "a", "x", roll, weapon="weighted-net") for roll in (45, 98))
    assert (hit["x"].hp, hit.conditions("x")) == (40, {"restrained", "immobilized"})
    assert miss.conditions("x") == set()


def test_caltrops_hold_whoever_fails_agi():
    ends = [carrying("caltrops").after("use", "a", "caltrops", "b", roll) for roll in (67, 65)]
    assert [(end["b"].hp, end.speed("b")) for end in ends] == [(63, 0), (65, 6)]


def test_a_whetstone_is_used_at_rest_and_keeps_for_one_hit():
    assert not carrying("whetstone").allows("use", "a", "whetstone")
    fight = carrying("whetstone", fight=PEACE).after("use", "a", "whetstone").after("sleep")
    assert [fight.dealt(), fight.after("attack", "a", "y", 45).dealt()] == [9, 8]


def test_what_is_worn_hinders_or_helps():
    helmets = [carrying(helmet) for helmet in ("open-helmet", "full-great-helm")]
    assert [(f.taken(), f.score("skill:perception")) for f in helmets] == [(9, 35), (8, 25)]
    assert carrying("tower-shield").on_roll("skill:stealth") == DIS
    assert carrying("fur-lined-garb").against("cold") == ADV


def test_an_elf_stone_is_5_defense_against_ranged_attacks():
    fight = carrying("elf-stone-elf-shot")
    assert [fight.dealt("x", "a", weapon=weapon) for weapon in ("bow", "club")] == [5, 10]


def test_the_amulet_of_clarity_steadies_and_drains():
    fight = carrying("amulet-of-clarity", "chain-mail", fight=PEACE)
    assert [fight.against("fear"), fight.against("curse")] == [ADV, FLAT]
    assert fight.after("use", "a", "amulet-of-clarity")["a"].hp == 64


def test_the_blood_stained_dagger_adds_5_against_the_hurt_and_only_with_itself():
    fight = carrying("blood-stained-dagger", style="finesse")
    fight.adjust("x", "hp", -1)
    assert [fight.dealt(at=at, weapon="blood-stained-dagger") for at in "xy"] == [11, 6]
    assert fight.dealt(roll=25, weapon="hand-axe") == 6


def test_the_shadow_veil_cloak_hides_and_chills():
    fight = carrying("shadow-veil-cloak")
    assert fight.on_roll("skill:stealth", using=["shadow-veil-cloak"]) == ADV
    assert fight.score("attribute:ins") == 35


def test_cold_iron_shackles_stop_spells_and_rituals():
    fight = Trial("spell-craft", True, "rituals", gear=["cold-iron-shackles"], fight=PEACE)
    assert not any(fight.allows("use", "a", slug, "", 35) for slug in ("witch-wall", "wither"))


def test_the_flute_gives_an_ally_5_ip_once_a_day():
    fight = carrying("marrow-bone-flute")
    fight.adjust("b", "ip", -10)
    fight.use("a", "marrow-bone-flute", "b", 25)
    assert (fight["b"].ip, fight.allows("use", "a", "marrow-bone-flute", "b", 25)) == (15, False)


def test_the_vanguard_bracers_help_each_fights_first_attack():
    fight = carrying("vanguard-bracers")
    later = fight.after("attack", "a", "x", 98)
    anew = later.after("play", commands.End()).after("play", commands.Begin())
    assert [end.on_attack() for end in (fight, later, anew)] == [ADV, FLAT, ADV]


def test_the_duelists_cape_is_a_reaction_outside_heavy_armor():
    fights = [carrying("duelists-cape", armor) for armor in ("ring-mail", "chain-mail")]
    assert [fight["a"].reactions for fight in fights] == [7, 6]


@pytest.mark.parametrize("slug", ["silver-bell", "void-glass-lens"])
def test_two_relics_have_nothing_to_compute(slug):
    assert all(effect.is_reminder for effect in BOOK.items[slug].effects)


def test_north_burn_dulls_pain_or_sets_foes_alight():
    drunk = carrying("north-burn").after("use", "a", "north-burn")
    assert drunk.on_roll("attribute:con", using=["north-burn"]) == ADV
    hit, miss = (
        carrying("north-burn").after("use", "a", "north-burn:throw", "x y", n) for n in (65, 67)
    )
    assert (hit.hp("xy"), hit.conditions("y")) == ([39, 39], {"burning", "bleeding"})
    assert (miss.hp("xy"), miss.allows("use", "a", "north-burn")) == ([40, 40], False)


@pytest.mark.parametrize(("power", "who"), [("", "a"), (":apply", "b")])
def test_the_blood_stanch_herb_stops_bleeding(power, who):
    fight = carrying("blood-stanch-herb")
    fight.give(who, "bleeding")
    assert fight.after("use", "a", f"blood-stanch-herb{power}", who).conditions(who) == set()


def test_numbing_mash_ignores_a_level_of_exhaustion():
    fight = carrying("numbing-mash", state={"condition:exhaustion": 1})
    ends = fight, fight.after("use", "a", "numbing-mash")
    assert [end.on_roll("attribute:str") for end in ends] == [DIS, FLAT]


def test_stilling_dust_ends_fear_and_two_levels_of_exhaustion_for_10_log():
    fight = carrying("stilling-dust", state={"condition:exhaustion": 2})
    fight.adjust("a", "ip", -20)
    assert "frightened" in fight.conditions("a")
    fight.use("a", "stilling-dust")
    assert "frightened" not in fight.conditions("a")
    assert (fight.on_roll("skill:bluff"), fight.speed("a")) == (FLAT, 6)
    assert (fight.score("attribute:log"), fight.score("skill:nature")) == (50, 25)


@pytest.mark.parametrize(
    ("fight", "source"),
    [
        (lambda: born("zealot"), "trait"),
        (lambda: carrying("amulet-of-clarity"), "amulet-of-clarity"),
        (lambda: carrying("ancient-mirror"), "ancient-mirror"),
        (lambda: carrying("fur-lined-garb"), "fur-lined-garb"),
    ],
)
def test_what_helps_to_resist_helps_whichever_score_the_gm_asks_for(fight, source):
    fight = fight()
    for key in ("attribute:ins", "attribute:con", "attribute:cha", "skill:survival"):
        assert [fight.on_roll(key, using=[source]), fight.on_roll(key)] == [ADV, FLAT]


def test_the_ancient_mirror_resists_curses_alone():
    fight = carrying("ancient-mirror")
    assert [fight.against("curse"), fight.against("fear")] == [ADV, FLAT]


def test_the_hanging_torso_always_helps_to_intimidate():
    fights = carrying("hanging-torso"), carrying()
    assert [fight.on_roll("skill:intimidate") for fight in fights] == [ADV, FLAT]


def test_bitter_moss_dulls_the_next_pain():
    fight = carrying("bitter-moss").after("use", "a", "bitter-moss")
    pain = {"key": "attribute:con", "using": ["bitter-moss"]}
    assert fight.on_roll(**pain) == ADV
    assert (
        fight.after("roll", "a", "attribute:con", 45, using=["bitter-moss"]).on_roll(**pain) == FLAT
    )


def test_a_spent_use_passes_only_if_it_is_waived():
    grim = {"key": "attribute:ins", "using": ["trait"]}
    fight = born("clansman").after("roll", "a", "attribute:ins", 45, using=["trait"])
    assert not fight.allows("roll", "a", "attribute:ins", 45, using=["trait"], anyway=True)
    assert fight.score(**grim, waived=True) == 46
    flute = carrying("marrow-bone-flute").after("use", "a", "marrow-bone-flute", "b", 25)
    ways = {"anyway": True}, {"waived": True}
    assert [flute.allows("use", "a", "marrow-bone-flute", "b", 25, **w) for w in ways] == [
        False,
        True,
    ]
