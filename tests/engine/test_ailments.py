import pytest

from characters.engine.advancement import quote
from characters.engine.entries import Raise
from rules.effects import Inflict
from tests.engine.making import COMMONER, changed, granted, made, sheet_of


def suffering(state, build=None):
    return sheet_of(build or made(), "mace", state=state)


def values(sheet, *skills):
    return [sheet.trainable[skill].score.value for skill in skills]


def hindered(sheet):
    numbers = {
        "str": sheet.attributes["str"].check,
        "initiative": sheet.vitals.initiative,
        "dodge": sheet.active_defenses[0].target,
        "casting": sheet.vitals.casting,
        "athletics": sheet.skills["athletics"].score,
        "attack": sheet.attacks[0].target,
        "parry": sheet.active_defenses[1].target,
    }
    return {
        name
        for name, number in numbers.items()
        if any(r.always and r.edge == "disadvantage" for r in number.all_remarks)
    }


CHECKS = {"str", "initiative", "dodge", "casting"}
SKILLS = {"athletics", "attack", "parry"}


def test_the_injury_that_stuns_is_not_the_stunned_condition():
    assert suffering({"injury:glancing-blow": 1}).prevented == {}
    assert set(suffering({"condition:stunned": 1}).prevented) == {"actions", "reactions"}


def test_concussion_lowers_attributes_and_their_skills_and_leaves_ip():
    sheet = suffering({"injury:head-trauma": 1})
    assert [sheet.attributes[slug].score.value for slug in ("log", "ins")] == [50, 30]
    assert values(sheet, "warfare", "history", "perception") == [50, 25, 30]
    assert (sheet.vitals.max_ip.value, sheet.vitals.casting.value) == (20, 30)


def test_stilling_dust_lowers_log_while_it_lasts():
    assert values(suffering({"lasting:stilling-dust": 1}), "warfare", "history") == [50, 25]


def test_shape_shift_raises_str_only_while_it_lasts_and_leaves_purchases_alone():
    build = made(*granted("shape-shift"), xp=300)
    assert values(suffering({}, build), "athletics", "unarmed") == [70, 35]
    assert values(suffering({"lasting:shape-shift": 1}, build), "athletics", "unarmed") == [80, 40]
    assert quote(build, Raise(attribute="str", points=30)).allowed


@pytest.mark.parametrize(
    ("level", "rolls", "speed"), [(0, set(), 6), (1, CHECKS, 6), (2, CHECKS | SKILLS, 3)]
)
def test_exhaustion_adds_up(level, rolls, speed):
    sheet = suffering({"condition:exhaustion": level})
    assert (hindered(sheet), sheet.vitals.speed.value) == (rolls, speed)


def test_the_third_level_of_exhaustion_brings_unconsciousness():
    names = [ailment.name for ailment in suffering({"condition:exhaustion": 9}).ailments]
    assert names == ["Exhaustion 3", "Unconscious", "Prone", "Stunned"]


@pytest.mark.parametrize(("level", "rolls", "speed"), [(1, set(), 6), (2, SKILLS, 3)])
def test_sturdy_built_removes_the_first_levels_effect(level, rolls, speed):
    sheet = suffering({"condition:exhaustion": level}, made(**COMMONER))
    assert (hindered(sheet), sheet.vitals.speed.value) == (rolls, speed)


def test_exhaustion_that_a_disease_brings_has_its_first_level():
    book = changed("diseases", "gut-rot", effects=(Inflict(condition="exhaustion"),))
    assert hindered(suffering({"disease:gut-rot": 1}, made(book=book))) == CHECKS


def test_a_penalty_to_an_attributes_checks_spares_its_skills():
    sheet = suffering({"injury:broken-ribs": 1, "disease:the-shakes": 1})
    assert [sheet.attributes[slug].check.value for slug in ("con", "agi")] == [55, 45]
    assert values(sheet, "survival", "stealth") == [65, 32]
    assert (sheet.vitals.max_hp.value, sheet.vitals.initiative.value) == (65, 45)


def test_an_internal_injury_doubles_bleeding_and_festers_until_treated():
    hurt = {"injury:internal-injury": 1}
    assert suffering(hurt).defense.total.value == 0
    assert suffering(hurt | {"condition:bleeding": 1}).defense.total.value == -4
    assert "rest-hp" in suffering(hurt).prevented
    assert suffering(hurt | {"treated:internal-injury": 1}).prevented == {}


def test_current_hp_and_ip_stay_between_0_and_the_maximum():
    vitals = suffering({"hp-lost": 999, "ip-lost": -5}).vitals
    assert (vitals.hp, vitals.ip) == (0, 20)
