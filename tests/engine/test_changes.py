from characters.engine.changes import changes
from characters.engine.entries import Buy, Gain, Raise, Unlock
from characters.engine.preview import preview
from characters.engine.record import Record
from characters.engine.state import State
from tests.engine.making import granted, learn, made, sheet_of


def between(before, after, *equipped):
    return changes(sheet_of(before, *equipped), sheet_of(after, *equipped))


def rows(found):
    return {change.label: (change.before, change.after) for change in found}


def test_the_same_sheet_has_no_changes():
    assert not between(made(), made())


def test_a_raise_lists_the_numbers_and_skills_that_move_with_it():
    found = between(made(xp=10), made(Raise(attribute="con"), xp=10))
    assert rows(found.numbers) == {
        "CON": ("65", "66"),
        "HP": ("65", "66"),
        "Unspent XP": ("10", "0"),
    }
    assert rows(found.skills) == {"Survival": ("65", "66")}


def test_a_skill_that_rounds_to_the_same_half_is_not_listed():
    found = between(made(xp=10), made(Raise(attribute="str"), xp=10))
    assert set(rows(found.skills)) == {"Athletics", "One-Handed"}


def test_a_weaker_lineage_names_the_weapon_that_it_cannot_lift():
    found = between(made(), made(lineage="b"), "long-sword")
    assert found.broken == ["STR 70 to 50: your Long Sword needs 51."]
    assert rows(found.numbers)["Long Sword (One-Handed)"] == ("70, damage 7", "50, damage 7")


def test_what_is_gained_and_lost_is_named():
    found = between(made(*learn("focus"), xp=5), made(Unlock(skill="stealth"), xp=5))
    assert (found.gained, found.lost) == (["training in Stealth"], ["Focus"])


def test_shopping_shows_the_count_and_the_purse():
    found = between(made(), made(Buy(item="torch-x3")))
    assert rows(found.numbers) == {"Torch": ("none", "3"), "Purse": ("60 sp", "59 sp")}


def test_parry_and_range_are_previewed():
    found = between(made(), made(*granted("parry", "far-shooting")), "dagger", "sling")
    assert rows(found.numbers) == {
        "Parry (Dagger)": ("32", "65"),
        "Sling (Marksmanship)": ("32, damage 4, range 20 m", "32, damage 4, range 25 m"),
    }


def test_a_talent_that_stops_working_is_broken():
    before = made(*granted("abyssal-affinity", "spell-craft"))
    found = between(before, made(*granted("abyssal-affinity")))
    assert found.broken == ["Abyssal Affinity: Does nothing while you have no spells."]


def test_only_a_new_fault_is_broken():
    illegal = made(talent="focus")
    assert len(between(made(), illegal).broken) == 1
    assert between(illegal, made(talent="focus", lineage="b")).broken == []


def test_a_preview_warns_when_a_shield_and_a_weapon_want_three_hands():
    archer = Record(made(Gain(item="short-bow")), State({"equipped:short-bow": 1}))
    warning = "Your Short Bow takes both hands, and you also hold your Wicker Shield."
    assert preview(archer, [Buy(item="wicker-shield")]).changes.broken == [warning]
    assert preview(archer, [Buy(item="bedroll")]).changes.broken == []
