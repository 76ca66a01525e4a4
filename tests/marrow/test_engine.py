"""The rules, against figures worked out from the notes."""

import shutil
from random import Random

import pytest

from characters.marrow.engine.chance import random_character
from characters.marrow.engine.choices import Build
from characters.marrow.engine.choosing import NotAllowed, move_stat, take, why_not_take
from characters.marrow.engine.pools import Attempt, dc_lines, roll_pool, with_luck
from characters.marrow.loading import FOLDER, BadFixture, read_rules
from tests.marrow.cast import RULES, read


def sheet(case="wren", **changes):
    return read(case, **changes).sheet


def rolled(of, kind, slug, faces, **attempt):
    return roll_pool(of, of.pool(kind, slug), Attempt(**attempt), faces)


def test_the_fixtures_hold_all_that_the_notes_list():
    kinds = ("stats", "talents", "weapons", "abilities", "reactions", "incantations", "states")
    assert [len(getattr(RULES, kind)) for kind in kinds] == [7, 8, 12, 19, 10, 10, 3]


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ("stat: feel", "stat: fell", 'there is no stat "fell"'),
        ("weirding", "weird", 'there is no attribute "weird"'),
        ("slug: katana", "slug: dagger", "used twice"),
        ("ap: 2", "cost: 2", "weapons.yaml"),
    ],
)
def test_a_mistake_in_a_fixture_fails_the_load(tmp_path, right, wrong, told):
    folder = shutil.copytree(FOLDER, tmp_path / "marrow")
    weapons = folder / "weapons.yaml"
    weapons.write_text(weapons.read_text().replace(right, wrong))
    with pytest.raises(BadFixture, match=told):
        read_rules(folder)


@pytest.mark.parametrize(
    ("slug", "dice", "ap"),
    [
        ("dagger", 4, 3),
        ("shortsword", 5, 3),
        ("katana", 6, 4),
        ("longsword", 6, 4),
        ("whip", 5, 3),
        ("chain-whip", 6, 4),
        ("greathammer", 7, 6),
        ("hunting-bow", 5, 5),
        ("war-bow", 6, 6),
        ("bone-club", 4, 5),
        ("hair-veil", 4, 2),
        ("bone-necklace", 4, 3),
    ],
)
def test_an_attack_rolls_the_stat_and_the_weapons_dice(slug, dice, ap):
    pool = sheet(stats={"intelligence": 1, "feel": 4}).attack_with(slug)
    assert (pool.dice.value, pool.ap) == (dice, ap)
    assert pool.dc == (10 if slug in ("dagger", "shortsword") else 15)


@pytest.mark.parametrize(("talent", "dice", "dc"), [("marrow", 4, 8), ("fitness", 3, 13)])
def test_the_marrow_talent_adds_a_die_and_lowers_the_dc(talent, dice, dc):
    pool = sheet("wren-higher", talents=["tactics", talent]).pool("casting", "towards")
    assert (pool.dice.value, pool.dc) == (dice, dc)


def test_lucky_adds_luck_and_way_too_lucky_makes_it_skilled_and_all_or_nothing():
    lucky = sheet("wren-higher", abilities=["lucky", "way-too-lucky"])
    pool = lucky.pool("challenge", "luck")
    assert (lucky.faults, pool.dice.value, pool.dc) == ([], 4, 8)
    assert rolled(lucky, "challenge", "luck", [8, 9, 2, 3], needed=2).successes == 2
    assert rolled(lucky, "challenge", "luck", [8, 9, 2, 3], needed=3).successes == 0


@pytest.mark.parametrize(
    ("attempt", "successes"),
    [({}, 3), ({"skilled": True}, 5), ({"shift": 1}, 2), ({"skilled": True, "shift": -1}, 6)],
)
def test_meeting_the_dc_is_enough_and_a_20_counts_twice(attempt, successes):
    faces = [20, 13, 12, 8, 7]
    assert rolled(sheet(), "challenge", "force", faces, **attempt).successes == successes


def test_meeting_the_armor_is_a_hit():
    verdicts = [rolled(sheet(), "attack", "dagger", [10, 9, 20], needed=n).verdict for n in (3, 4)]
    assert verdicts == ["A hit: 3 successes", "A miss: 3 successes"]


@pytest.mark.parametrize(
    ("faces", "armor", "spare"),
    [
        ([10, 11, 12, 3], 2, 2),
        ([10, 11, 20, 3], 2, 3),
        ([20, 20, 10], 3, 1),
        ([10, 20], 3, 0),
        ([10, 3], 0, 2),
        ([10, 3], 2, 0),
        ([10, 3], None, 0),
    ],
)
def test_a_hit_spares_all_but_the_fewest_dice_that_meet_the_armor(faces, armor, spare):
    assert rolled(sheet(), "attack", "shortsword", faces, needed=armor).spare == spare


@pytest.mark.parametrize(
    ("weapon", "armor", "consequences"),
    [
        ("shortsword", 2, "The target loses 1 armor. No die is spare."),
        (
            "shortsword",
            1,
            "The target loses its last armor, and is staggered and helpless. "
            "1 die is spare: roll 1d20 and take that from its HP.",
        ),
        (
            "shortsword",
            0,
            "With no armor, the target is helpless. "
            "2 dice are spare: roll 2d20 and take that from its HP.",
        ),
        (
            "dagger",
            2,
            "The target loses 1 armor. No die is spare. "
            "Wounding gives up 1 success to take 1d20 straight from its HP.",
        ),
        ("dagger", 3, ""),
        ("dagger", None, "It hits a target with up to 2 armor."),
    ],
)
def test_a_hit_says_what_it_does_to_the_target(weapon, armor, consequences):
    assert rolled(sheet(), "attack", weapon, [10, 11], needed=armor).consequences == consequences


@pytest.mark.parametrize(
    ("faces", "verdict", "spare"),
    [([9, 9, 1], "A miss: no successes", 0), ([10, 9, 1], "A hit: 1 success", 2)],
)
def test_a_bludgeoning_weapon_hits_on_one_success_whatever_the_armor(faces, verdict, spare):
    roll = rolled(sheet(weapons=["chain-whip"]), "attack", "chain-whip", faces, needed=9)
    assert (roll.verdict, roll.spare) == (verdict, spare)
    assert ("incantation, cast with 1 success." in roll.consequences) == roll.is_hit


def test_a_weirding_hit_says_that_the_target_cannot_react():
    roll = rolled(sheet(weapons=["hair-veil"]), "attack", "hair-veil", [20], needed=2)
    assert roll.consequences.endswith("It cannot react again this round.")


def test_a_die_that_luck_turns_is_needed_like_any_other():
    roll = with_luck(sheet(), rolled(sheet(), "attack", "dagger", [10, 9, 2], needed=2))
    assert (roll.is_hit, roll.spare) == (True, 1)


@pytest.mark.parametrize(("shift", "dc"), [(0, 15), (-3, 14), (5, 15)])
def test_shifts_add_up_and_stop_at_5(shift, dc):
    archer = sheet(weapons=["war-bow", "dagger"])
    assert rolled(archer, "attack", "war-bow", [1], one_handed=True, shift=shift).dc == dc


@pytest.mark.parametrize(("ability", "harms"), [("lucky", [10, 3]), ("strong-bones", [5, 1])])
def test_failed_dice_hurt_the_caster_and_luck_turns_the_worst(ability, harms):
    caster = sheet("wren-higher", abilities=["rapid", ability])
    roll = rolled(caster, "casting", "towards", [3, 7, 8])
    turned = with_luck(caster, roll)
    assert ([roll.harm, turned.harm], turned.successes) == (harms, 2)


def test_a_casting_cannot_exceed_its_pool():
    with pytest.raises(NotAllowed, match="4 dice at most"):
        rolled(sheet("wren-higher"), "casting", "towards", [9] * 5)


def test_the_boxed_lines_mark_each_dc_and_five_shifts_either_way():
    skilled, unskilled = dc_lines(RULES.figures).values()
    assert [box.face for box in skilled if box.challenge] == list(range(3, 14))
    assert [box.face for box in unskilled if box.attack] == list(range(10, 21))
    assert (skilled[7], skilled[9]) == ((8, "DC", "−2"), (10, "+2", "DC"))
    assert {box.face: box.dc_of for box in skilled if box.dc_of} == {8: "challenge", 10: "attack"}
    assert (unskilled[12], unskilled[14]) == ((13, "DC", "−2"), (15, "+2", "DC"))


@pytest.mark.parametrize("level", ["base", "higher"])
def test_every_random_character_is_legal(level):
    sheets = [random_character(RULES, level, Random(seed)) for seed in range(150)]
    assert [fault for each in sheets for fault in each.faults] == []
    assert {slug for each in sheets for slug in each.build.choices.weapons} == set(RULES.weapons)


def test_points_stop_at_the_cap_the_floor_and_the_budget():
    spent = sheet(stats={"force": 5, "feel": 1, "impression": 1}).build
    for stat, by, told in (("force", 1, "above 5"), ("feel", -1, "below 1"), ("body", 1, "No po")):
        with pytest.raises(NotAllowed, match=told):
            move_stat(spent, stat, by)
    with pytest.raises(NotAllowed, match="not a stat"):
        move_stat(Build(RULES), "luck", 1)


def test_deep_with_the_bones_makes_room_for_incantations_only():
    reactions = ["parry", "panic", "pursue", "just-dont"]
    abilities = ["deep-with-the-bones", "rapid"]
    build = sheet("wren-higher", abilities=abilities, reactions=reactions, incantations=[]).build
    assert "must be incantations" in why_not_take(build, "reactions", "covered-sprint")
    build = take(take(build, "incantations", "exert"), "incantations", "towards")
    assert "No choice is left" in why_not_take(build, "incantations", "accelerate")


def test_two_heavy_weapons_can_be_skilled_but_one_is_carried():
    both = sheet(weapons=["war-bow", "greathammer"])
    assert (both.faults, [pool.is_carried for pool in both.attacks]) == ([], [True, False])
    assert "Only one Heavy" in why_not_take(both.build, "carried", "greathammer")


@pytest.mark.parametrize(("needed", "consequences"), [(0, ""), (1, "It goes badly wrong.")])
def test_a_challenge_that_is_passed_does_not_go_wrong(needed, consequences):
    assert rolled(sheet(), "challenge", "body", [1, 2], needed=needed).consequences == consequences
