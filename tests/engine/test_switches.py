import pytest

from characters.engine.advancement import quote, replay
from characters.engine.entries import Fumble, Learn, Raise, Switch, Train, Undo
from characters.engine.sheet import derive
from rules.switches import Switches
from tests.cast import BOOK
from tests.engine.making import BJORN, against, granted, learn, made, score, sheet_of, then


@pytest.mark.parametrize(
    ("talent", "reasons"),
    [("vigil", ["heritage"]), ("merciless", []), ("focus", []), ("swift-blade", [])],
)
def test_other_heritages_can_be_closed(talent, reasons):
    assert against(made(xp=5), Learn(talent=talent)) == []
    assert against(made(xp=5, switches={"other_heritages": False}), Learn(talent=talent)) == reasons


def test_a_closed_heritage_gives_no_path():
    build = made(*learn("merciless"), xp=50, switches={"other_heritages": False})
    assert against(build, Learn(talent="shadow-step")) == ["heritage"]


def test_general_can_need_a_tag_path():
    wanted, tagged = Learn(talent="harrying-strike"), {"general_is_tag": True}
    assert against(made(*learn("merciless"), xp=50), wanted) == []
    assert against(made(*learn("merciless"), xp=50, switches=tagged), wanted) == ["tag-path"]
    assert against(made(*learn("berserk"), xp=50, switches=tagged), wanted) == []


@pytest.mark.parametrize(
    ("talent", "kind"), [("dodge", "dodge"), ("parry", "parry"), ("blocker", "block")]
)
def test_each_defense_can_need_its_talent(talent, kind):
    def able(build):
        ways = sheet_of(build, "mace", "buckler").active_defenses
        return [way.kind for way in ways if not way.lacking]

    closed = made(xp=5, style="shields", switches={"defenses_need_talents": True})
    assert able(made()) == ["dodge", "parry", "block"]
    assert able(closed) == []
    assert quote(closed, Learn(talent=talent)).warnings == ()
    assert able(then(closed, Learn(talent=talent))) == [kind]


@pytest.mark.parametrize(
    ("inclusive", "unmet"), [(False, ["STR 51+", "STR 56+"]), (True, ["", "STR 55+"])]
)
def test_meeting_a_requirement_can_be_enough(inclusive, unmet):
    build = made(lineage="b", switches={"requirements_inclusive": inclusive})
    assert [p.unmet for p in sheet_of(build, "mace", "falchion").gear] == unmet


def test_spells_need_spell_craft_unless_anyone_may_cast():
    def magic(build):
        return len(derive(build).spells), len(derive(build).rituals)

    assert magic(made()) == (0, 0)
    assert magic(made(*granted("spell-craft"))) == (9, 0)
    assert magic(made(*granted("rituals"))) == (0, 10)
    assert magic(made(switches={"spells_need_spell_craft": False})) == (9, 0)


def test_a_lower_cap_holds_attributes_skills_and_what_comes_of_them():
    build = made(xp=50, switches={"score_cap": 62})
    assert (score(build, "athletics"), score(build, "stealth")) == (62, 31)
    assert derive(build).vitals.max_hp.value == 62
    assert against(build, Train(skill="warfare", points=3)) == ["cap"]


def test_with_no_cap_scores_pass_100():
    entries = Raise(attribute="str", points=35), Train(skill="athletics"), Fumble(skill="athletics")
    assert score(made(*entries, xp=351, switches={"score_cap": None}), "athletics") == 107


@pytest.mark.parametrize(("negative", "defense"), [(True, -1), (False, 0)])
def test_bleeding_can_take_defense_below_0(negative, defense):
    build = made(switches={"negative_defense": negative})
    assert (
        sheet_of(build, "leather", state={"condition:bleeding": 1}).defense.total.value == defense
    )


def test_starting_xp_counts_as_earned_and_extra_silver_joins_the_purse():
    sheet = derive(made(xp=25, switches={"extra_silver": 15}))
    assert (sheet.xp_earned, sheet.xp, sheet.copper) == (25, 25, 7500)
    assert sheet.house_rules == ["25 starting XP", "15 extra silver"]


def test_a_later_switch_leaves_the_opening_purse_and_xp_alone():
    build = made(Switch(options=Switches(starting_xp=99, extra_silver=99)), xp=25)
    assert (build.xp, build.copper) == (25, 6000)


def test_a_character_made_illegal_by_a_switch_is_refused_only_for_new_faults():
    build = made(*learn("vigil", "focus"), Switch(options=Switches(other_heritages=False)), xp=50)
    assert [fault.rule for fault in derive(build).faults] == ["heritage"]
    assert against(build, Learn(talent="cleave")) == []
    assert against(build, Undo(entries=(1,))) == []
    assert against(build, Learn(talent="rites")) == ["heritage"]
    assert replay(BOOK, BJORN, build.options, build.entries)[1] == []
