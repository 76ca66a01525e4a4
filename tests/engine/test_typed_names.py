import pytest

from characters.engine.typed_names import NameReader, split_list
from tests.cast import BOOK

NAMES = NameReader(BOOK)


@pytest.mark.parametrize(
    ("text", "slug", "count"),
    [
        ("Hand axe", "hand-axe", 1),
        ("handaxe", "hand-axe", 1),
        ("a Longsword", "long-sword", 1),
        ("2 daggers", "dagger", 2),
        ("two daggers", "dagger", 2),
        ("2x Dagger", "dagger", 2),
        ("Dagger (2)", "dagger", 2),
        ("Dagger ×２", "dagger", 2),
        ("Dagger x2 (worn)", "dagger", 2),
        ("Torch", "torch-x3", 1),
        ("Torch x3", "torch-x3", 3),
        ("Torch x2", "torch-x3", 2),
        ("Torch (x3)", "torch-x3", 3),
        ("Torch (x3) x2", "torch-x3", 6),
        ("5 torches", "torch-x3", 5),
        ("Torches: 4", "torch-x3", 4),
        ("Bandages", "clean-bandages-x5", 5),
        ("1 bandage", "clean-bandages-x5", 1),
        ("Rations x5", "rations-1-day", 5),
        ("Rations (1 day)", "rations-1-day", 1),
        ("Rations (5 days)", "rations-1-day", 5),
        ("5 days of rations", "rations-1-day", 5),
        ("Rope (15m)", "rope-15m", 1),
        ("leather armour", "leather", 1),
        ("Stud. leather", "studded-leather", 1),
        ("Gambesson", "gambeson", 1),
    ],
)
def test_an_item_is_read_with_its_count(text, slug, count):
    typed = NAMES.item(text)
    assert (typed.rule.slug, typed.count) == (slug, count)


@pytest.mark.parametrize(
    "text", ["Grandmother's comb", "Silver key", "Pipe", "Hammer", "Ring", '"Dagger"']
)
def test_what_the_book_lacks_is_not_taken_for_what_it_has(text):
    typed = NAMES.item(text)
    assert (typed.rule, typed.name) == (None, text.strip('"'))


def test_a_name_in_quotes_keeps_its_count_and_its_remark():
    typed = NAMES.item('2 "Dagger" (Finesse, damage 5)')
    assert (typed.rule, typed.name, typed.count) == (None, "Dagger", 2)
    assert typed.remark == "Finesse, damage 5"


def test_an_unknown_item_has_its_nearest():
    assert NAMES.item("Rusty dagger").hint == " Did you mean Dagger?"


def test_every_rule_is_found_by_its_own_name():
    assert all(NAMES.talent(t.name.upper()).rule is t for t in BOOK.talents.values())
    assert all(NAMES.item(i.name).rule is i for i in BOOK.items.values())
    assert all(NAMES.item(f"7 {i.piece}").count == 7 for i in BOOK.items.values())


@pytest.mark.parametrize(
    ("text", "slug", "remark", "is_guess"),
    [
        ("berserk", "berserk", "", False),
        ("Bersek", "berserk", "", True),
        ("slayers fury", "slayers-fury", "", False),
        ("Weapon Specialisation (hand axe)", "weapon-spec", "hand axe", False),
        ("Battle scarred: wolves", "battle-scarred", "wolves", False),
        ("Trib. ferocity", "tribal-ferocity", "", True),
        ("duel wielding", "dual-wielding", "", True),
    ],
)
def test_a_talent_is_read_with_its_choice(text, slug, remark, is_guess):
    typed = NAMES.talent(text)
    assert (typed.rule.slug, typed.remark, typed.is_guess) == (slug, remark, is_guess)


def test_a_name_that_fits_two_talents_is_neither():
    typed = NAMES.talent("Slayer")
    assert typed.rule is None
    assert typed.nearest.name.startswith("Slayer's")


@pytest.mark.parametrize(
    ("text", "slug", "count", "remark"),
    [
        ("exhausted 2", "exhaustion", 2, ""),
        ("broken rib (treated)", "broken-ribs", 1, "treated"),
        ("gutrot", "gut-rot", 1, ""),
    ],
)
def test_an_ailment_is_read_with_its_level(text, slug, count, remark):
    typed = NAMES.ailment(text)
    assert (typed.rule.slug, typed.count, typed.remark) == (slug, count, remark)


def test_a_list_is_split_where_people_part_it():
    text = '- Rope, 2 daggers; Torch, 3\r• Map (old, torn)\n"Boots, fine"\n\nnone'
    assert split_list(text) == ["Rope", "2 daggers", "Torch, 3", "Map (old, torn)", '"Boots, fine"']


@pytest.mark.parametrize("article", ["a", "An", "the", "some"])
@pytest.mark.parametrize("name", ["spear", "axe", "shield", "sword", "stud. leather", "daggre"])
def test_an_article_changes_no_reading(article, name):
    with_it, without = NAMES.item(f"{article} {name}"), NAMES.item(name)
    assert (with_it.rule, with_it.nearest) == (without.rule, without.nearest)
