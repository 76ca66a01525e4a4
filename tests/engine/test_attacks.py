import pytest

from characters.engine.entries import CustomItem, Gain, Grant, Train
from characters.engine.sheet import derive
from characters.engine.state import State
from tests.engine.making import COMMONER, attack, changed, granted, made, sheet_of


def figures(sheet, key):
    line = attack(sheet, key)
    return line.target.value, line.second_target, line.damage.value, line.critical_damage.value


def spec(weapon):
    return Grant(talent="weapon-spec", choice=weapon)


@pytest.mark.parametrize(
    ("weapon", "styles"),
    [
        *((weapon, ["one-handed"]) for weapon in ("falchion", "morning-star", "warhammer")),
        ("sling", ["marksmanship"]),
        ("weighted-net", ["throwing"]),
        ("caltrops", []),
        ("dagger", ["finesse", "throwing"]),
        ("hand-axe", ["one-handed", "throwing"]),
        ("bastard-sword", ["one-handed", "two-handed"]),
    ],
)
def test_a_weapon_has_a_line_for_each_style_and_the_fist_follows(weapon, styles):
    assert [line.style.slug for line in sheet_of(made(), weapon).attacks] == [*styles, "unarmed"]


def test_a_weapon_that_is_not_at_hand_has_no_line():
    assert [line.id for line in sheet_of(made(Gain(item="mace"))).attacks] == ["fist:unarmed"]


def test_a_line_has_the_target_its_half_the_damage_and_the_critical_damage():
    sheet = sheet_of(made(), "hand-axe", "falchion")
    assert figures(sheet, "hand-axe:one-handed") == (70, 35, 6, 13)
    assert figures(sheet, "hand-axe:throwing") == (32, 16, 6, 9)
    assert figures(sheet, "falchion:one-handed") == (70, 35, 8, 16)
    assert figures(sheet, "fist:unarmed") == (35, 17, 2, 5)


def test_a_net_does_no_damage():
    line = attack(sheet_of(made(), "weighted-net"), "weighted-net:throwing")
    assert (line.damage, line.critical_damage) == (None, None)


@pytest.mark.parametrize(("points", "line"), [(7, (82, 41, 7, 14)), (30, (105, 52, 7, 17))])
def test_weapon_spec_adds_before_halving_passes_the_cap_and_leaves_the_digit(points, line):
    build = made(spec("Hand Axe"), Train(skill="one-handed", points=points), xp=30)
    assert figures(sheet_of(build, "hand-axe"), "hand-axe:one-handed") == line


@pytest.mark.parametrize("choice", ["Hand Axe", ""])
def test_weapon_spec_does_nothing_for_other_weapons(choice):
    odd = CustomItem(name="???", kind="weapon", damage=6, styles=("one-handed",))
    sheet = sheet_of(made(spec(choice), Gain(item="odd", custom=odd)), "mace", "odd")
    assert figures(sheet, "mace:one-handed") == figures(sheet, "odd:one-handed") == (70, 35, 6, 13)


def test_weapon_spec_covers_a_memento_that_counts_as_its_weapon():
    sheet = sheet_of(made(spec("hand-axe"), memento="wood-axe", **COMMONER), "memento")
    assert figures(sheet, "memento:one-handed") == (75, 37, 7, 14)


def test_crossbow_expert_and_far_shooting():
    sheet = sheet_of(made(*granted("crossbow-expert", "far-shooting")), "crossbow", "sling")
    found = [(line.damage.value, line.range) for line in sheet.attacks]
    assert found == [(9, None), (4, 25), (2, None)]


def test_shield_bash_and_the_claw_have_lines_when_owned():
    sheet = sheet_of(made(*granted("shield-bash", "shape-shift")), "kite-shield")
    found = [(line.style.slug, line.damage.value) for line in sheet.attacks]
    assert found == [("shields", 3), ("unarmed", 7), ("unarmed", 2)]


@pytest.mark.parametrize(("shifted", "fist"), [(0, 35), (1, 40)])
def test_the_claw_is_always_the_werewolfs(shifted, fist):
    sheet = derive(made(*granted("shape-shift")), State({"lasting:shape-shift": shifted}))
    found = [(line.target.value, line.critical_damage.value) for line in sheet.attacks]
    assert found == [(40, 11), (fist, 2 + fist // 10)]


def test_a_weapons_own_effect_is_for_it_alone():
    twin = CustomItem(name="Fang", kind="weapon", like="falchion", damage=8, styles=("one-handed",))
    sheet = sheet_of(made(Gain(item="fang", custom=twin)), "fang", "falchion", "mace")
    assert [line.critical_damage.value for line in sheet.attacks] == [16, 16, 13, 5]


def test_heavy_hitter_offers_log_for_the_wood_axe_and_custom_tools():
    pick = CustomItem(name="Pick", kind="weapon", damage=5, styles=("two-handed",), tool=True)
    entries = [*granted("heavy-hitter"), Gain(item="pick", custom=pick)]
    build = made(*entries, lineage="b", memento="wood-axe", **COMMONER)
    sheet = sheet_of(build, "memento", "pick", "hand-axe")
    keys = ("memento:one-handed", "pick:two-handed", "hand-axe:one-handed")
    gains = [[remark.amount for remark in attack(sheet, key).target.remarks] for key in keys]
    assert gains == [[80 - 50], [40 - 25], []]


def test_a_weapon_keeps_its_line_when_its_style_is_retired():
    sheet = sheet_of(made(book=changed("styles", "marksmanship", retired=True)), "sling")
    assert figures(sheet, "sling:marksmanship") == (32, 16, 4, 7)
