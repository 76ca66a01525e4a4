from dataclasses import fields, is_dataclass

import pytest
from hypothesis import given

from characters.engine.entries import Fumble, Raise, Train
from characters.engine.numbers import Number
from tests.engine.making import attack, granted, made, parts, sheet_of, sources
from tests.histories import records


def numbers(value):
    """Every Number on a sheet."""
    if isinstance(value, Number):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from numbers(inner)
    elif is_dataclass(value):
        for field in fields(value):
            yield from numbers(getattr(value, field.name))


def test_a_skill_opens_to_its_parts():
    sheet = sheet_of(made(Train(skill="perception", points=6), xp=6), "open-helmet")
    assert sheet.skills["perception"].score.sum == "INS 40 + 6 bought − 5 Open Helmet"


def test_an_untrained_skill_shows_the_half_the_lift_and_the_fumbles():
    sheet = sheet_of(made(*granted("jack-of-all-trades"), Fumble(skill="bluff")))
    assert sheet.skills["bluff"].score.sum == (
        "30 (half of CHA 60) + 2 Jack of all Trades + 1 from fumbles"
    )


def test_the_cap_is_a_part_so_that_the_parts_add_up():
    build = made(Train(skill="athletics", points=30), Raise(attribute="str", points=2), xp=50)
    sheet = sheet_of(build)
    assert sheet.attributes["str"].score.sum == "Lineage A 70 + 2 raised"
    assert sheet.skills["athletics"].score.sum == "STR 72 + 30 bought − 2 over the cap of 100"


def test_derived_values_name_what_they_come_from():
    sheet = sheet_of(made(*granted("endurance-training", "duelist")), state={"injury:leg-wound": 1})
    vitals = sheet.vitals
    assert parts(vitals.max_hp) == [("CON", 65), ("Endurance Training", 5)]
    assert parts(vitals.max_ip) == [("half of INS", 20)]
    assert vitals.max_ip.sum == "half of INS 40"
    assert parts(vitals.reactions) == [("tens digit of AGI", 6), ("Duelist", 1)]
    assert [amount for _, amount in parts(vitals.speed)] == [6, -3]
    assert parts(vitals.initiative) == [("AGI", 65)]
    assert parts(vitals.casting) == [("INS", 40)]
    assert parts(vitals.rest_hp) == [("base", 4), ("tens digit of CON", 6)]
    assert parts(vitals.rest_ip) == [("tens digit of INS", 4)]


def test_an_attack_opens_to_its_parts():
    line = attack(sheet_of(made(), "falchion"), "falchion:one-handed")
    assert (line.target.sum, line.damage.sum) == ("One-Handed 70", "Falchion 8")
    assert line.critical_damage.sum == "damage 8 + 7 (tens digit of One-Handed 70) + 1 Falchion"


@pytest.mark.parametrize(
    ("talent", "name", "bears_on"),
    [
        ("steel-resolve", "Steel Resolve", "Defense"),
        ("shadow-shield", "Shadow Shield", "Defense"),
        ("seasoned-toil", "Seasoned Toil", "CON check"),
        ("stones-fortitude", "Stone's Fortitude", "CON check"),
        ("precision-strikes", "Precision Strikes", "Fist attack"),
        ("vigil", "Vigil", "Perception"),
        ("caregiver", "Caregiver", "Medicine"),
        ("spot-the-lie", "Spot the Lie", "Perception"),
        ("survival-instinct", "Survival Instinct", "Survival"),
        ("overdrive", "Overdrive", "Fist damage"),
        ("expert", "Expert", "One-Handed"),
    ],
)
def test_a_bonus_with_a_condition_stands_beside_the_number(talent, name, bears_on):
    before, after = (list(numbers(sheet_of(made(*granted(*t))))) for t in ([], [talent]))
    assert [number.value for number in after] == [number.value for number in before]
    assert name in sources(next(number for number in after if number.label == bears_on))


def test_a_bonus_to_con_checks_is_not_for_survival():
    sheet = sheet_of(made(*granted("seasoned-toil")))
    assert "Seasoned Toil" not in sources(sheet.skills["survival"].score)


def test_combat_reflexes_is_a_note_on_reactions():
    reactions = sheet_of(made(heritage="veteran")).vitals.reactions
    assert (reactions.value, sources(reactions)) == (6, ["Combat Reflexes"])


def test_nothing_reads_as_0():
    assert str(sheet_of(made()).defense.total) == "0"


@given(records(40))
def test_every_numbers_parts_are_named_and_none_but_defense_is_negative(record):
    for number in numbers(record.sheet):
        assert all(part.label for part in number.parts)
        assert all(part.amount for part in number.parts[1:])
        assert number.value >= 0 or number.label == "Defense"


def test_a_remark_on_every_kind_of_check_stands_once():
    remarks = sheet_of(made()).general_remarks
    assert {heading: [r.source for r in found] for heading, found in remarks.items()} == {
        "Attacks": ["Tribal Ferocity"],
        "All checks": ["Grim Resolve"],
    }
