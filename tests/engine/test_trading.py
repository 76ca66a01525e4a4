from dataclasses import replace

import pytest

from characters.engine.advancement import quote, replay
from characters.engine.creation import with_opening
from characters.engine.entries import Adjust, Buy, CustomItem, Drop, Gain, Sell, Use
from characters.engine.equipping import equip, ready_new_gear
from characters.engine.sheet import derive
from characters.engine.state import State
from characters.engine.trading import new_possession_id
from tests.engine.making import BJORN, against, attack, changed, learn, made, sheet_of, then


def test_a_price_is_for_the_books_lot():
    build = made(
        Buy(item="torch-x3", quantity=2), Buy(item="salt", quantity=3), Use(item="torch-x3")
    )
    assert (build.copper, build.units_of("torch-x3")) == (6000 - 200 - 15, 5)


def test_stated_units_are_paid_for_in_whole_lots():
    assert quote(made(), Buy(item="torch-x3", units=7)).copper == 300


def test_the_purse_can_be_emptied_and_not_overdrawn():
    assert made(Buy(item="mace")).copper == 0
    assert against(made(Buy(item="wheat")), Buy(item="mace")) == ["coin"]


def test_a_haggled_price_is_kept():
    assert made(Buy(item="long-sword", paid=5950)).copper == 50


@pytest.mark.parametrize("item", ["silver-bell", "bone-knots"])
def test_relics_and_curios_have_no_price_and_are_found(item):
    assert against(made(), Buy(item=item)) == ["coin"]
    assert made(Gain(item=item)).copper == 6000


def test_only_what_is_owned_can_be_sold_used_or_dropped():
    build = made(Buy(item="torch-x3"), Sell(item="torch-x3", units=2, copper=33))
    assert build.copper == 5933
    assert against(build, Drop(item="torch-x3", units=2)) == ["possession"]
    assert against(build, Sell(item="mace", copper=1)) == ["possession"]
    assert derive(then(build, Use(item="torch-x3"))).gear == []


def test_an_unmet_requirement_is_a_warning_with_no_penalty():
    build = made(lineage="b")
    judged = quote(build, Buy(item="hand-axe"))
    assert (judged.allowed, judged.warnings) == (True, ("Hand Axe needs STR 51+.",))
    sheet = sheet_of(build, "hand-axe")
    assert (sheet.warnings, sheet.faults) == (["Your Hand Axe needs STR 51+."], [])
    assert attack(sheet, "hand-axe:one-handed").target.value == 50


def test_a_requirement_is_held_to_the_attribute_as_the_gm_adjusted_it():
    build = made(Adjust(target="attribute:str", amount=1), lineage="b")
    assert sheet_of(build, "hand-axe").warnings == []


def test_there_is_no_encumbrance():
    assert derive(made(Gain(item="iron-ingots", quantity=900))).vitals == derive(made()).vitals


def test_a_rules_update_leaves_what_was_bought_and_paid():
    build = made(Buy(item="hand-axe"), *learn("endurance-training"), xp=5)
    book = changed("talents", "endurance-training", name="Long Wind")
    book = changed("items", "hand-axe", book, price=9900)
    book = changed("heritages", "clansman", book, silver=10)
    after, problems = replay(book, BJORN, build.options, with_opening(build))
    assert (derive(after).vitals.max_hp.value, after.copper, problems) == (70, 3000, [])


def test_each_custom_item_has_an_id_of_its_own():
    rapier = CustomItem(name="Rapier", kind="weapon", damage=5, styles=("finesse",))
    build = made(Gain(item="own-rapier", custom=rapier))
    assert new_possession_id(build, "Rapier") == "own-rapier-2"
    for taken in ("own-rapier", "dagger", "memento"):
        assert against(build, Gain(item=taken, custom=replace(rapier, damage=6))) == ["duplicate"]


def test_equipping_takes_off_what_filled_the_slot():
    build = made(Gain(item="leather"), Gain(item="ring-mail"), Gain(item="gambeson"))
    state = State({"equipped:ring-mail": 1, "equipped:gambeson": 1})
    assert equip(build, state, "leather") == {
        "equipped:ring-mail": -1,
        "displaced:ring-mail": 1,
        "equipped:leather": 1,
    }


def test_new_gear_is_readied_unless_it_displaces_something_or_is_a_relic():
    entries = [Gain(item=i) for i in ("mace", "buckler", "kite-shield", "silver-bell", "bedroll")]
    moved = ready_new_gear(made(), made(*entries), State(), entries)
    assert moved == {"equipped:mace": 1, "equipped:buckler": 1}
