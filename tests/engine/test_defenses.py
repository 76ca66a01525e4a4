import pytest

from characters.engine.entries import CustomItem, Gain
from tests.engine.making import changed, granted, made, parts, sheet_of


def ways(sheet):
    return [(w.kind, w.target.value, w.takes_off) for w in sheet.active_defenses if not w.lacking]


def test_defense_is_armor_helmet_shield_and_talents():
    sheet = sheet_of(made(*granted("durable")), "chain-mail", "open-helmet", "kite-shield")
    defense = sheet.defense
    assert (defense.armor, defense.helmet, defense.shield, defense.other) == (2, 1, 3, 5)
    assert defense.total.sum == "Chain Mail 2 + 1 Open Helmet + 3 Kite Shield + 5 Durable"


def test_what_is_carried_and_not_worn_gives_no_defense():
    assert parts(sheet_of(made(Gain(item="plate-armor"))).defense.total) == [("No armor", 0)]


def test_one_item_counts_in_a_slot():
    sheet = sheet_of(made(), "ring-mail", "leather", "buckler", "round-shield")
    assert [p.id for p in sheet.gear if p.equipped] == ["ring-mail", "round-shield"]
    assert sheet.defense.total.value == 4


@pytest.mark.parametrize(
    ("over", "armor"),
    [
        ([], 1),
        (["clothes"], 1),
        (["leather"], 2),
        (["chain-mail"], 3),
        (["plate-armor"], 3),
        (["master-crafted-plate"], 4),
    ],
)
def test_a_gambeson_adds_1_under_armor_up_to_3(over, armor):
    assert sheet_of(made(), "gambeson", *over).defense.armor == armor


def test_greaves_have_a_slot_of_their_own():
    sheet = sheet_of(made(), "reinforced-greaves", "leather", "open-helmet")
    assert [p.equipped for p in sheet.gear] == [True, True, True]


@pytest.mark.parametrize(
    ("weapon", "warnings"),
    [
        *(
            (w, 1)
            for w in ("great-sword", "great-axe", "pike", "short-bow", "long-bow", "crossbow")
        ),
        *((w, 0) for w in ("bastard-sword", "short-spear", "sling")),
    ],
)
def test_a_shield_beside_a_weapon_for_two_hands_counts_with_a_warning(weapon, warnings):
    sheet = sheet_of(made(), weapon, "buckler")
    assert (sheet.defense.total.value, len(sheet.warnings)) == (1, warnings)


@pytest.mark.parametrize(("helmet", "perception"), [("open-helmet", 35), ("full-great-helm", 25)])
def test_a_helmet_dulls_perception_while_worn(helmet, perception):
    assert sheet_of(made(), helmet).skills["perception"].score.value == perception
    assert sheet_of(made(Gain(item=helmet))).skills["perception"].score.value == 40


@pytest.mark.parametrize(("worn", "reactions"), [("ring-mail", 7), ("chain-mail", 6), ("maul", 7)])
def test_the_duelists_cape_adds_a_reaction_unless_armor_is_heavy(worn, reactions):
    build = made(Gain(item="maul", custom=CustomItem(name="Maul", kind="weapon", heavy=True)))
    assert sheet_of(build, "duelists-cape", worn).vitals.reactions.value == reactions


def test_dodge_is_on_agi_parry_on_the_weapons_style_and_block_on_shields():
    sheet = sheet_of(made(), "hand-axe", "buckler")
    assert ways(sheet) == [("dodge", 65, 0), ("parry", 70, 6), ("block", 35, 0)]


def test_a_sling_and_bare_hands_neither_parry_nor_block():
    assert ways(sheet_of(made(), "sling")) == [("dodge", 65, 0)]


@pytest.mark.parametrize(("weapon", "parry"), [("dagger", (65, 4)), ("mace", (70, 6))])
def test_the_parry_talent_parries_on_agi_where_that_is_better(weapon, parry):
    assert ("parry", *parry) in ways(sheet_of(made(*granted("parry")), weapon))


def test_a_shield_still_blocks_when_its_style_is_retired():
    sheet = sheet_of(made(book=changed("styles", "shields", retired=True)), "buckler")
    assert "shields" not in sheet.styles
    assert ("block", 35, 0) in ways(sheet)


def test_the_defense_sum_names_only_what_counts():
    assert sheet_of(made(), "wicker-shield").defense.total.sum == "Wicker Shield 1"
    assert sheet_of(made()).defense.total.sum == "No armor"


def test_a_honed_edge_is_a_note_on_damage_and_adds_nothing_to_a_parry():
    sheet = sheet_of(made(), "hand-axe", state={"lasting:whetstone": 1})
    damage = sheet.best_attack.damage
    assert (damage.value, [remark.amount for remark in damage.all_remarks]) == (6, [1])
    assert ("parry", 70, 6) in ways(sheet)
