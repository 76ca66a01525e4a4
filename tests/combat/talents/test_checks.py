"""Talents that bear on checks, and on the numbers of the sheet."""

from tests.combat.talents.trial import ADV, FLAT, talent

ALWAYS = {
    "animal-handler": "skill:animal-training",
    "master-crafter": "skill:crafting",
    "master-of-barter": "skill:barter",
    "storm-watcher": "skill:survival",
    "survival-instinct": "skill:survival",
    "tempo": "initiative",
}
WHEN_CHOSEN = {
    "beauty": "attribute:cha",
    "combat-awareness": "skill:perception",
    "eyes-of-the-night": "skill:perception",
    "peak-vision": "skill:perception",
    "spot-the-lie": "skill:perception",
    "storyteller": "skill:persuade",
    "streetwise": "attribute:log",
    "whispered-secrets": "skill:occult-knowledge",
    "witty-response": "skill:bluff",
}


@talent(*ALWAYS, without=[FLAT, FLAT, FLAT], having=[ADV, FLAT, FLAT])
def test_advantage_on_every_such_roll_of_its_owners(trial, expected):
    fight = trial()
    key = ALWAYS[fight.slug]
    assert [fight.on_roll(key), fight.on_roll("attribute:agi"), fight.on_roll(key, "b")] == expected


@talent(*WHEN_CHOSEN, without=[FLAT, FLAT, FLAT], having=[ADV, FLAT, FLAT])
def test_advantage_on_one_roll_where_the_player_says_that_it_fits(trial, expected):
    fight = trial()
    key, using = WHEN_CHOSEN[fight.slug], fight.chosen
    other = fight.on_roll("attribute:str", using=using)
    assert [fight.on_roll(key, using=using), fight.on_roll(key), other] == expected


@talent("expert", "gadgeteer", without=[12, True, FLAT], having=[21, False, ADV])
def test_advantage_on_one_check_a_day(trial, expected):
    fight = trial()
    fight.roll("a", "skill:stealth", 12, using=fight.chosen)
    found = [
        fight.throw("a").roll,
        fight.allows("roll", "a", "skill:bluff", 12, using=fight.chosen),
    ]
    fight.sleep()
    assert [*found, fight.on_roll("skill:stealth", using=fight.chosen)] == expected


@talent("vigil", without=[40, 40], having=[45, 40])
def test_vigil_adds_5_on_guard(trial, expected):
    fight, key = trial(), "skill:perception"
    assert [fight.score(key, using=fight.chosen), fight.score(key)] == expected


@talent("heirloom-relic", without=[32, 32], having=[37, 32])
def test_an_heirloom_adds_5_where_it_helps(trial, expected):
    fight, key = trial(), "skill:stealth"
    assert [fight.score(key, using=fight.chosen), fight.score(key)] == expected


@talent("seasoned-toil", "stones-fortitude", without=[65, 65], having=[70, 65])
def test_5_on_con_checks_and_not_on_its_skill(trial, expected):
    fight = trial()
    assert [fight.score("attribute:con"), fight.score("skill:survival")] == expected


@talent("caregiver", without=[30, {"bleeding"}, 30], having=[50, set(), 30])
def test_caregiver_adds_20_to_aid(trial, expected):
    fight = trial()
    fight.give("b", "bleeding")
    fight.use("a", "medicine", "b", 45)
    assert [
        fight.throw("a").target,
        fight.conditions("b"),
        fight.score("skill:medicine"),
    ] == expected


@talent("jack-of-all-trades", without=[30, 30, 32, 35], having=[32, 32, 32, 35])
def test_the_lowest_skills_rise_to_the_next_lowest(trial, expected):
    fight = trial()
    assert [fight.score(f"skill:{s}") for s in ("bluff", "nature", "riding", "unarmed")] == expected


@talent("high-stakes-neg", without=[65, 65], having=[70, 65])
def test_initiative_is_on_cha_where_that_is_better(trial, expected):
    assert [trial(lineage=lineage).score("initiative") for lineage in "fa"] == expected


@talent("battle-plan", without=[FLAT, FLAT, FLAT], having=[ADV, ADV, FLAT])
def test_battle_plan_is_for_the_whole_partys_initiative(trial, expected):
    fight = trial()
    found = [fight.on_roll("initiative", who) for who in "ab"]
    assert [*found, fight.on_roll("attribute:agi", "b")] == expected


RESISTS = {"bounce-back": "prone", "hopeless-resilience": "curse", "spell-ward": "magic"}


@talent(*RESISTS, without=[FLAT, FLAT], having=[ADV, FLAT])
def test_advantage_against_one_threat(trial, expected):
    fight = trial()
    assert [fight.against(RESISTS[fight.slug]), fight.against("fear")] == expected


@talent("endurance-training", without=55, having=60)
def test_endurance_training_is_5_hp(trial, expected):
    assert trial().after("attack", "x", "a", 45)["a"].hp == expected


@talent("false-persona", without=[2, ADV, True], having=[1, FLAT, False])
def test_a_false_persona_closes_other_talents(trial, expected):
    fight = trial("survival-instinct", "berserk")
    fight.call()
    found = [fight["a"].ap, fight.on_roll("skill:survival"), fight.allows("use", "a", "berserk")]
    assert found == expected


@talent("storyteller", without=[FLAT] * 3, having=[ADV] * 3)
def test_a_storyteller_inspires_with_cha_or_its_skills(trial, expected):
    fight, keys = trial(), ("attribute:cha", "skill:diplomacy", "skill:entertain")
    assert [fight.on_roll(key, using=fight.chosen) for key in keys] == expected
