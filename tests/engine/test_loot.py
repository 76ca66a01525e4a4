import pytest

from characters.engine.stash.loot import read_loot
from tests.cast import BOOK


@pytest.mark.parametrize(
    ("text", "told", "copper"),
    [
        ("2 daggers, a silver ring, 3 gp 40 sp", ["Dagger ×2", "Silver ring"], 34000),
        ("- Torch x5\n- 1,200 sp\n- 7 copper pieces", ["Torch ×5"], 120007),
        ("a pike, two daggers, and 3 gold and 4 silver.", ["Pike", "Dagger ×2"], 30400),
        ("mortar and pestle and 5cp", ["Mortar and pestle"], 5),
        ("3 silver rings; 2 gold teeth", ["Silver rings ×3", "Gold teeth ×2"], 0),
        ("a dozen arrows, half a dozen torches", ["Arrows ×12", "Torch ×6"], 0),
        ("2 dozen eggs, a bag of 30 sp, a bag of teeth", ["Eggs ×24", "Bag of teeth"], 3000),
        ("a dagger and a map", ["Dagger", "Map"], 0),
    ],
)
def test_a_list_is_read_as_people_type_it(text, told, copper):
    loot = read_loot(BOOK, text)
    assert ([line.told for line in loot.lines], loot.copper, loot.problems) == (told, copper, [])


def test_near_misses_are_shown_and_remarks_are_kept():
    misspelt, near, notched = read_loot(BOOK, "daggre, rusty dagger, dagger (notched)").lines
    assert (misspelt.stack.thing.item, misspelt.doubt) == ("dagger", "Read from “daggre”.")
    assert (near.stack.thing.custom.name, near.doubt) == ("Rusty dagger", "Did you mean Dagger?")
    assert read_loot(BOOK, "a silver ring").lines[0].doubt == ""
    custom = notched.stack.thing.custom
    assert (custom.like, custom.damage) == ("dagger", BOOK.items["dagger"].damage)
    assert custom.text.startswith("Notched")


@pytest.mark.parametrize(
    "text", ["12", "1,5 gp", "0.5 cp", "0 daggers", "999999 daggers", "a feast", "ring\n" * 101]
)
def test_what_is_unclear_or_cannot_be_carried_is_asked_about(text):
    assert read_loot(BOOK, text).problems
