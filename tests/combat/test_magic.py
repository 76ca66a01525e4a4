"""The 9 spells and 10 rituals, worked from the book. The caster has INS 75 and 37 IP."""

import pytest

from characters.engine.combat import commands
from tests.cast import BOOK
from tests.combat.talents.trial import ADV, FLAT, Trial

HELD = {"restrained", "immobilized"}
# IP, the DoS needed, and what a roll of 45 does through a Defense of 2: HP lost and conditions.
SPELLS = {
    "blight": (5, 1, 7, {"poisoned", "bleeding"}),
    "veil-of-blood": (5, 1, 0, {"bleeding"}),
    "vomit-fire": (10, 2, 10, {"burning", "bleeding"}),
    "clay-grasp": (5, 1, 0, HELD),
    "salt-statue": (10, 2, 0, {"stunned"}),
    "pluck-the-eye": (5, 1, 0, {"blinded"}),
    "the-knot": (5, 1, 5, {"prone", "bleeding"}),
    "witch-wall": (5, 1, 0, {"evasive"}),
    "crow-senses": (5, 1, 0, {"hidden"}),
}
RITUALS = {
    "animate-mud": 15,
    "consume-soul": 20,
    "dead-tongue": 10,
    "wither": 10,
    "the-grand-curse": 30,
    "blood-reading": 10,
    "cleanse": 10,
    "mirror-visions": 15,
    "dimension-gateway": 25,
    "summon-serpent": 10,
}


def caster():
    return Trial("spell-craft", True, lineage="d")


def witch():
    return Trial("rituals", True, lineage="d", fight={"started": False})


def test_all_are_listed_here():
    assert (SPELLS.keys(), RITUALS.keys()) == (BOOK.spells.keys(), BOOK.rituals.keys())


@pytest.mark.parametrize("slug", SPELLS)
def test_a_spell_costs_its_ip_either_way_and_needs_its_dos(slug):
    ip, dos, damage, conditions = SPELLS[slug]
    fight, at = caster(), "a" if slug in ("witch-wall", "crow-senses") else "x"
    works, barely, fails = (
        fight.after("use", "a", slug, at, roll) for roll in (45, 10 * dos, 10 * dos - 1)
    )
    assert (fight[at].hp - works[at].hp, works.conditions(at)) == (damage, conditions)
    assert (barely.conditions(at), fails.conditions(at)) == (conditions, set())
    assert [(end["a"].ip, end["a"].ap) for end in (works, fails)] == [(37 - ip, 1)] * 2
    assert (works.conditions("y"), works.to_hit()) == (set(), 50)


@pytest.mark.parametrize(
    ("slug", "lasts"), [("salt-statue", False), ("pluck-the-eye", False), ("clay-grasp", True)]
)
def test_a_spell_of_1_round_ends_with_the_enemies_turn(slug, lasts):
    fight = caster()
    fight.use("a", slug, "x", 45)
    fight.turn()
    assert fight.conditions("x")
    fight.turn()
    assert bool(fight.conditions("x")) == lasts


def test_a_veil_of_blood_spares_nobody_inside_it():
    fight = caster().after("use", "a", "veil-of-blood", "x y b", 45)
    assert [fight.defense(who) for who in "xyba"] == [0, 0, -2, 0]


@pytest.mark.parametrize(("slug", "ip"), RITUALS.items())
def test_a_ritual_costs_nothing_on_a_critical_and_more_when_it_fails(slug, ip):
    lost = [37 - witch().after("use", "a", slug, "", roll)["a"].ip for roll in (45, 44, 94, 95)]
    assert lost == [ip, 0, ip + 2, ip + 5]


def test_a_mud_golem_has_the_books_figures():
    fight = witch().after("use", "a", "animate-mud", "", 45)
    golem = fight["mud-golem"]
    assert (golem.hp, fight.defense(golem.id), fight.score("attribute:str", golem.id)) == (
        30,
        2,
        60,
    )
    assert "mud-golem" not in witch().after("use", "a", "animate-mud", "", 94).combat.combatants


def test_a_consumed_soul_gives_advantage_for_a_day():
    fight, key = witch().after("use", "a", "consume-soul", "", 45), "attribute:str"
    ends = fight, fight.after("sleep")
    assert [end.on_roll(key, using=["consume-soul"]) for end in ends] == [ADV, FLAT]


def test_the_grand_curse_exhausts_and_cleanse_lifts_a_level():
    fight = witch()
    assert fight.after("use", "a", "the-grand-curse", "x", 45).conditions("x") == {"exhaustion"}
    fight.adjust("b", "condition:exhaustion", 2)
    fight.use("a", "cleanse", "b", 45)
    assert fight["b"].state["condition:exhaustion"] == 1


def test_cleanse_lifts_the_grand_curse_before_any_exhaustion():
    fight = witch()
    assert fight.after("use", "a", "the-grand-curse", "x", 45)["x"].state["curse:exhaustion"] == 1
    fight.adjust("b", "curse:exhaustion", 1)
    fight.use("a", "cleanse", "b", 45)
    assert [fight["b"].state[f"{each}:exhaustion"] for each in ("curse", "condition")] == [0, 1]


def test_a_blood_reading_takes_1_hp():
    assert witch().after("use", "a", "blood-reading", "", 45)["a"].hp == 49


def test_mirror_visions_last_three_initiative_rolls_whenever_they_come():
    fight = witch().after("use", "a", "mirror-visions", "", 45).after("sleep")
    fight.play(commands.Begin())
    assert [fight.roll("a", "initiative", 12).throws[0].roll for _ in range(4)] == [21, 21, 21, 12]


@pytest.mark.parametrize("slug", ["coven-bond", "abyssal-affinity"])
def test_what_strengthens_a_spell_is_refused_for_a_ritual(slug):
    fight = Trial(slug, True, "spell-craft", "rituals", fight={"started": False})
    assert fight.allows("use", "a", "cleanse", "", 25)
    assert not fight.allows("use", "a", "cleanse", "", 25, using=[slug])


def test_a_consumed_soul_counts_by_itself_on_the_chosen_attribute_alone():
    fight = witch()
    fight.use("a", "consume-soul", "", 45, attribute="str")
    keys = "attribute:str", "skill:athletics", "attribute:log", "skill:perception"
    assert [fight.on_roll(key) for key in keys] == [ADV, ADV, FLAT, FLAT]
    slept = fight.after("sleep")
    assert (slept.on_roll(keys[0]), slept["a"].state.about("chosen")) == (FLAT, {})
