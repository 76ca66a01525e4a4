"""Characters and their things, at a table whose rules are not the ones they grew under."""

from dataclasses import replace

import pytest

from characters.engine.entries import CustomItem, Gain
from characters.files.eda.dossier import bundle_of
from characters.files.eda.writing import write_character
from characters.operations.acting import Intent
from characters.operations.homebrew import change_hidden, take_in
from characters.operations.parties.gifts import Gift, give
from characters.operations.parties.seats import take_seat
from rules.effects import Add
from tests import cast
from tests.files.samples import read
from tests.homebrew.brews import FEN, SLIPPERY, eeler
from tests.parties.table import bring, fresh, sheet_of, tab


def offer(party, character):
    take_seat(party, Intent(character.owner), "Mia")
    return tab(cast.client_of(character.owner), party, "join").text_of(f"#offer-{character.pk}")


def test_joining_shows_what_the_partys_version_of_a_rule_changes(party, gm, stranger):
    weaker = replace(SLIPPERY, effects=(Add(targets=("hp", "skill:poling"), amount=1),))
    take_in(party, Intent(gm), FEN.with_rules(weaker), replacing=False)
    sedge = cast.stored(stranger, eeler())
    hp = sheet_of(sedge).vitals.max_hp.value
    shown = offer(party, sedge)
    assert f"{hp} → {hp - 2}" in shown
    assert "what does not fit" not in shown
    assert sheet_of(bring(party, sedge)).vitals.max_hp.value == hp - 2


def test_joining_and_the_review_name_what_the_party_does_without(party, gm, stranger):
    change_hidden(party, Intent(gm), {"talent:endurance-training"}, set())
    bjorn = cast.stored(stranger, cast.case("bjorn", talent="endurance-training"))
    assert "This party does without Endurance Training" in offer(party, bjorn)
    assert "what does not fit" in offer(party, bjorn)
    review = tab(cast.client_of(gm), party, "review")
    assert "No longer on offer" not in review.text_of(f"#review-{bjorn.pk}")
    bring(party, bjorn)
    shown = tab(cast.client_of(gm), party, "review").text_of(f"#review-{bjorn.pk}")
    assert "No longer on offer Endurance Training (talent)" in shown


def test_joining_names_the_homebrew_that_comes_along(party, stranger):
    assert "Slippery, Eel Spear and Wisp" in offer(party, cast.stored(stranger, eeler()))


@pytest.mark.parametrize("item", ["eel-spear", "own-barb"])
def test_an_item_from_another_table_can_be_given_and_takes_its_rule_along(party, bjorn, item):
    barb = CustomItem(name="Barb", kind="weapon", like="eel-spear", damage=7)
    record = eeler(Gain(item="own-barb", custom=barb))
    sedge = bring(party, cast.stored(cast.guest(), record))
    give(party, sedge, Intent(sedge.owner), Gift(to=bjorn.pk, item=item))
    assert sheet_of(bjorn).gear[-1].item.damage == 7
    exported = read(write_character(bundle_of(fresh(bjorn))))
    assert exported.problems == ()
    assert [
        rule.slug for rule in exported.record.build.book.items.values() if rule.is_homebrew
    ] == ["eel-spear"]
