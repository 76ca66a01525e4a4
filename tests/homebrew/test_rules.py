from dataclasses import replace

from characters.engine.advancement import quote, replay
from characters.engine.creation import free_talents
from characters.engine.entries import Buy, Learn, Train, Undo
from characters.engine.homebrew import owned_homebrew, rules_change
from rules.book import Prerequisite
from rules.effects import Add
from rules.homebrew import Pack, with_pack
from tests.cast import BOOK, case
from tests.homebrew.brews import EELER, FEN, SLIPPERY, eeler


def slugs(rules):
    return {rule.slug for rule in rules}


def test_homebrew_gives_the_numbers_that_its_effects_say():
    sheet = eeler().sheet
    plain = case("bjorn").sheet
    assert sheet.skills["poling"].score.value == 70 + 3
    assert sheet.vitals.speed.value == plain.vitals.speed.value + 2 + (70 // 10 - 65 // 10)
    assert "Wisp" in [spell.name for spell in sheet.spells]
    assert "Eel Spear" in [attack.weapon.name for attack in sheet.attacks]
    assert sheet.copper == 4000 - 900


def test_a_heritage_offers_the_book_talents_that_it_borrows():
    assert slugs(free_talents(with_pack(BOOK, FEN), "eeler")) == {
        "endurance-training",
        "marsh-light",
    }
    assert "eeler" not in BOOK.talents["endurance-training"].tags


def test_a_hidden_entry_is_on_offer_to_nobody_and_works_for_its_owner():
    bjorn = case("bjorn-100-xp")
    hidden = {f"talent:{slug}" for slug in bjorn.build.talents} | {"item:dagger"}
    moved = rules_change(bjorn, BOOK, Pack(hidden=frozenset(hidden)))
    assert not moved.changes
    assert "no longer on offer" in quote(moved.after.build, Buy(item="dagger")).reasons[0].message


def test_a_character_owns_what_it_names_and_what_that_refers_to():
    assert slugs(owned_homebrew(eeler()).rules) == slugs(FEN.homebrew.rules) - {"unbought"}
    assert owned_homebrew(rules_change(case("bjorn"), BOOK, FEN).after).rules == []


def test_an_undone_talent_is_carried_but_cannot_be_bought_again():
    left = rules_change(
        eeler(Learn(talent="unbought"), Undo(entries=(3,))), BOOK, Pack()
    ).after.build
    assert replay(left.book, left.origin, left.options, left.entries)[1] == []
    assert not quote(left, Learn(talent="unbought")).allowed


def test_leaving_a_pack_changes_no_number():
    moved = rules_change(eeler(), BOOK, Pack())
    assert not moved.changes
    assert moved.after.sheet.faults == []


def test_coming_back_to_a_pack_leaves_nothing_to_carry():
    away = rules_change(eeler(), BOOK, Pack()).after
    assert rules_change(away, BOOK, FEN).carried.rules == []


def test_a_harmless_change_reaches_the_owner():
    tougher = replace(SLIPPERY, pack="fen", effects=(Add(targets=("hp",), amount=10),))
    before = eeler()
    moved = rules_change(before, BOOK, FEN.with_rules(tougher))
    assert moved.kept == []
    assert moved.after.sheet.vitals.max_hp.value == before.sheet.vitals.max_hp.value + 7


def test_an_owner_keeps_the_old_rule_only_where_the_new_would_make_them_illegal():
    higher = replace(SLIPPERY, pack="fen", tier=3)
    renamed = replace(EELER, pack="fen", name="Eel-wife")
    moved = rules_change(eeler(), BOOK, FEN.with_rules(higher, renamed))
    assert slugs(moved.kept) == {"slippery"}
    assert moved.after.sheet.faults == []
    assert moved.after.sheet.heritage.name == "Eel-wife"
    assert rules_change(moved.after, BOOK, FEN).carried.rules == []


def test_a_change_that_only_a_replay_would_fault_is_kept_from_the_owner_too():
    """Poling reaches 71 only after the talent was bought."""
    from_points = Prerequisite(score="skill:poling", at_least=71)
    stricter = replace(SLIPPERY, pack="fen", prerequisites=(from_points,))
    moved = rules_change(eeler(Train(skill="poling")), BOOK, FEN.with_rules(stricter))
    assert slugs(moved.kept) == {"slippery"}
