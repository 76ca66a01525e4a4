"""A possession stays the same thing through renaming, customizing and undo."""

import json
from dataclasses import replace

import pytest

from characters.engine.entries import (
    Buy,
    Choose,
    Coin,
    CustomItem,
    Drop,
    Gain,
    Grant,
    Rechoose,
    Undo,
    Use,
)
from characters.engine.state import counter
from characters.files.eda.dossier import bundle_of
from characters.files.eda.reading import read_character
from characters.files.eda.writing import write_character
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.history import record_entries, set_equipped
from tests.cast import BOOK, CASES, case, stored
from tests.web.doing import Tab, ticked

pytestmark = pytest.mark.slow

FROSTBITE = CustomItem(
    name="Frostbite", kind="weapon", like="hand-axe", damage=7, styles=("one-handed",)
)
TWO_ENTRIES = [Drop(item="hand-axe", note="Customized"), Gain(item="own-frost", custom=FROSTBITE)]


def gear(tab):
    return {p.item.name: (p.units, p.equipped) for p in tab.sheet.gear}


def id_of(tab, name):
    return next(p.id for p in tab.sheet.gear if p.item.name == name)


def customize(tab, old, name, **typed):
    return tab.propose("custom", item=id_of(tab, old)).press("Save", name=name, **typed)


def wear(tab, name, on=True):
    set_equipped(tab.character, Intent(tab.character.owner), id_of(tab, name), on=on)


def undo(tab, told, with_dependents=False):
    page = tab.open("history").follow(f"Undo: {told}")
    return page.press("Undo", **(ticked(page) if with_dependents else {}))


def read_with(*entries):
    """Bjorn's file, with entries as the first release wrote them."""
    keys = json.loads((CASES / "bjorn.json").read_text())
    keys["history"] += entries
    return read_character(json.dumps(keys).encode(), BOOK)


def test_undoing_a_purchase_takes_what_it_was_customized_into(tab):
    customize(tab, "Hand Axe", "Frostbite")
    customize(tab, "Frostbite", "Thaw")
    refused = tab.refuses(tab.open("history").follow("Undo: Bought Hand Axe"), "Undo")
    assert "Customized Hand Axe as Frostbite; Customized Frostbite as Thaw" in refused.text
    undo(tab, "Bought Hand Axe", with_dependents=True)
    assert (tab.build.copper, [a.weapon.name for a in tab.sheet.attacks]) == (4600, ["Fist"])


def test_a_customizing_stored_as_two_entries_goes_whole_with_the_purchase(tab):
    tab.has(*TWO_ENTRIES)
    undo(tab, "Bought Hand Axe", with_dependents=True)
    assert (tab.build.copper, "Frostbite" in gear(tab)) == (4600, False)


@pytest.mark.parametrize("half", ["Got Frostbite", "Gave up Hand Axe"])
def test_either_of_the_two_entries_undoes_both(tab, half):
    before = tab.sheet
    tab.has(*TWO_ENTRIES)
    undo(tab, half)
    assert tab.sheet == before


def test_half_of_them_cannot_be_undone(tab):
    tab.has(*TWO_ENTRIES)
    with pytest.raises(Refusal, match="is part of it"):
        tab.has(Undo(entries=(5,)))


def test_a_file_with_such_half_an_undo_opens_as_it_was():
    dossier = read_with(
        {"do": "drop", "item": "hand-axe", "note": "Customized"},
        {"do": "gain", "item": "own-frost", "custom": {"name": "Frostbite"}},
        {"do": "undo", "entries": [4]},
    )
    build = dossier.record.build
    assert (dossier.problems, build.units["hand-axe"], build.units["own-frost"]) == ((), 1, 1)


@pytest.mark.parametrize(
    ("way", "button", "typed"),
    [("sell", "Sell", {"copper": "90"}), ("use", "Use up", {}), ("drop", "Drop", {})],
)
def test_a_customized_thing_that_is_gone_still_rests_on_its_purchase(tab, way, button, typed):
    customize(tab, "Hand Axe", "Frostbite")
    tab.propose(way, item=id_of(tab, "Frostbite")).press(button, **typed)
    assert "Frostbite" not in gear(tab)
    undo(tab, "Bought Hand Axe", with_dependents=True)
    assert (tab.build.copper, {"Frostbite", "Hand Axe"} & set(gear(tab))) == (4600, set())


def test_one_of_a_stack_is_customized_and_comes_back_to_it(tab):
    tab.has(Gain(item="hand-axe", units=2))
    customize(tab, "Hand Axe", "Frostbite")
    assert (gear(tab)["Hand Axe"], gear(tab)["Frostbite"]) == ((2, True), (1, True))
    undo(tab, "Customized Hand Axe as Frostbite")
    assert (gear(tab)["Hand Axe"], "Frostbite" in gear(tab)) == ((3, True), False)


@pytest.fixture
def fencer(tab):
    """Bjorn, with Weapon Spec. for a rapier of his own."""
    tab.propose("custom").press("Save", name="Rapier", damage=5, styles=["one-handed"])
    tab.has(Grant(talent="weapon-spec"))
    tab.propose("choose", talent="weapon-spec").press("Save", choice="Rapier")
    return tab


def targets(record):
    return {
        a.weapon.name: a.target.value for a in record.sheet.attacks if a.style.slug == "one-handed"
    }


def named(tab):
    return next(line.choice for line in tab.sheet.talents if line.talent.slug == "weapon-spec")


def test_weapon_spec_follows_its_weapon_through_renamings_and_a_file(fencer):
    customize(fencer, "Rapier", "Needle")
    customize(fencer, "Needle", "Thorn")
    assert (targets(fencer.record), named(fencer)) == ({"Hand Axe": 70, "Thorn": 75}, "Thorn")
    file = write_character(bundle_of(Character.objects.get(pk=fencer.character.pk)))
    assert read_character(file, BOOK).record.sheet == fencer.sheet


def test_weapon_spec_follows_it_back_when_the_renaming_is_undone(fencer):
    customize(fencer, "Rapier", "Needle")
    fencer.has(Choose(talent="weapon-spec", choice="Needle"))
    undo(fencer, "Customized Rapier as Needle")
    assert (targets(fencer.record), named(fencer)) == ({"Hand Axe": 70, "Rapier": 75}, "Rapier")


def test_the_choice_of_weapon_lists_a_renamed_one_once_by_its_new_name(fencer):
    customize(fencer, "Rapier", "Needle")
    options = fencer.propose("choose", talent="weapon-spec").html.select("option")
    own = [(o.text, o.has_attr("selected")) for o in options if o.text in ("Rapier", "Needle")]
    assert own == [("Needle", True)]


@pytest.mark.parametrize("item", ["buckler", "dagger", "leather"])
@pytest.mark.parametrize("worn", [True, False])
def test_customizing_and_its_undo_leave_a_thing_stowed_or_equipped(tab, item, worn):
    name = BOOK.items[item].name
    tab.has(Gain(item=item))
    wear(tab, name, on=worn)
    customize(tab, name, "Mine")
    assert gear(tab)["Mine"] == (1, worn)
    wear(tab, "Mine", on=not worn)
    undo(tab, "Customized")
    assert gear(tab)[name] == (1, not worn)


def test_renaming_gives_back_no_use_that_was_spent(tab):
    relic = next(item for item in BOOK.items.values() if item.uses)
    spent = {counter("used", relic.slug): 1}
    record_entries(tab.character, Intent(tab.character.owner), [Gain(item=relic.slug)], spent)
    customize(tab, relic.name, "Mine")
    assert [use.used for use in tab.sheet.limited_uses if use.name == "Mine"] == [1]


@pytest.fixture
def mailed(tab):
    """Bjorn, who wore Leather until he bought Chain Mail."""
    tab.has(Gain(item="leather"), Coin(copper=900_000), Buy(item="chain-mail"))
    wear(tab, "Chain Mail")
    return tab


def test_undoing_new_armor_puts_the_old_back_on_and_says_so_first(mailed):
    page = mailed.open("history").follow("Undo: Bought Chain Mail")
    assert "Leather stowed → equipped" in page.text_of("#preview")
    page.press("Undo")
    assert mailed.sheet.defense.total.sum == "Leather 1"


def test_what_was_worn_last_goes_back_on_under_its_new_name(mailed):
    mailed.has(Buy(item="ring-mail"))
    wear(mailed, "Ring Mail")
    customize(mailed, "Chain Mail", "Old Links")
    undo(mailed, "Bought Ring Mail")
    assert (gear(mailed)["Old Links"], gear(mailed)["Leather"]) == ((1, True), (1, False))


def test_nothing_slips_on_after_a_sale_or_where_nothing_was_worn(mailed):
    mailed.has(Drop(item="chain-mail"))
    assert gear(mailed)["Leather"] == (1, False)
    mailed.has(Buy(item="ring-mail"))
    undo(mailed, "Bought Ring Mail")
    assert gear(mailed)["Leather"] == (1, False)


def test_a_used_memento_changes_only_with_an_undo_of_its_use(tab):
    tab.has(Use(item="memento"))
    page = tab.refuses(tab.propose("rechoose"), "Change", memento="Carved bone token")
    assert "The memento cannot change after “Used Whetstone”" in page.text
    page.press("Change", **ticked(page))
    history = tab.open("history").text
    assert gear(tab)["Carved bone token"] == (1, False)
    assert ("Used Whetstone" in history, "Used Carved" in history) == (True, False)


def test_a_used_memento_does_not_stand_in_the_way_of_another_heritage(tab):
    merchant = replace(tab.build.choices, heritage="merchant", talent="beauty")
    tab.has(Use(item="memento"), Rechoose(choices=merchant))
    assert not any(possession.is_memento for possession in tab.sheet.gear)


def test_a_change_of_memento_is_undone_only_with_what_was_done_to_the_new_one(tab):
    tab.has(Rechoose(choices=replace(tab.build.choices, memento="Pebble")))
    tab.has(Gain(item="memento", units=99))
    undo(tab, "Changed creation choices", with_dependents=True)
    assert gear(tab)["Whetstone"] == (1, False)


def test_a_file_that_changed_a_used_memento_opens_and_tells_the_past_as_it_was(owner):
    choices = json.loads(json.dumps(vars(case("bjorn", memento="bone token").build.choices)))
    dossier = read_with({"do": "use", "item": "memento"}, {"do": "rechoose", "choices": choices})
    assert dossier.problems == ()
    assert "Used Whetstone" in Tab(stored(owner, dossier.record)).open("history").text


def test_a_draft_is_told_where_its_dagger_would_stop_being_a_weapon(owner):
    merchant = case("bjorn", heritage="merchant", talent="beauty", memento="Concealed dagger")
    page = Tab(stored(owner, merchant, as_draft=True)).open("heritage", compare=1)
    warning = "Your memento, Concealed dagger, would no longer work as a weapon."
    assert page.text.count(warning) == len(BOOK.heritages) - 1
