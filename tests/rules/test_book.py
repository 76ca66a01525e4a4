"""The fixtures hold the book: all of it, and with its figures."""

from collections import Counter

import pytest

from rules.checking import effects_of
from rules.effects import Add, IgnoreExhaustion, Inflict, Note, Prevent, Scale, Sway, Underlay
from rules.loading import KINDS, read_fixtures
from rules.names import slug_of

BOOK = read_fixtures()
PLURALS = [kind.plural for kind in KINDS]


def rules(plural):
    return list(getattr(BOOK, plural).values())


def items_where(test):
    return {item.slug for item in rules("items") if test(item)}


def test_nothing_in_the_book_is_missing():
    assert {plural: len(rules(plural)) for plural in PLURALS} == {
        "attributes": 6, "lineages": 6, "heritages": 10, "skills": 31, "styles": 8,
        "talents": 172, "items": 129, "spells": 9, "rituals": 10, "conditions": 18,
        "injuries": 13, "diseases": 4, "creatures": 22,
    }  # fmt: skip
    assert Counter(item.kind for item in rules("items")) == {
        "weapon": 20, "armor": 14, "helmet": 2, "greaves": 1, "shield": 9, "gear": 17,
        "alchemical": 7, "goods": 29, "relic": 9, "curio": 21,
    }  # fmt: skip
    assert Counter(rule.kind for rule in rules("conditions")) == {"condition": 8, "status": 10}


@pytest.mark.parametrize("plural", PLURALS)
def test_every_rule_is_described(plural):
    assert [rule.slug for rule in rules(plural) if not rule.text] == []


@pytest.mark.parametrize("plural", sorted(set(PLURALS) - {"attributes", "lineages", "talents"}))
def test_a_slug_comes_from_its_name(plural):
    assert [rule.slug for rule in rules(plural)] == [slug_of(rule.name) for rule in rules(plural)]


@pytest.mark.parametrize("plural", PLURALS)
def test_no_spelling_finds_two_rules(plural):
    spellings = Counter(
        spelling for rule in rules(plural) for spelling in {rule.slug, *map(slug_of, rule.aliases)}
    )
    assert [spelling for spelling, count in spellings.items() if count > 1] == []


def test_every_lineage_sums_to_360():
    totals = {lineage.slug: sum(lineage.attributes.values()) for lineage in rules("lineages")}
    assert totals == dict.fromkeys("abcdef", 360)


def test_every_heritage_offers_three_mementos():
    assert {len(heritage.mementos) for heritage in rules("heritages")} == {3}


def test_mementos_that_are_weapons_count_as_the_books_weapons():
    weapons = {
        memento.name: (memento.item, memento.tool)
        for heritage in rules("heritages")
        for memento in heritage.mementos
        if memento.item and BOOK.items[memento.item].kind == "weapon"
    }
    assert weapons == {
        "Heavy wood-axe": ("hand-axe", True),
        "Concealed dagger": ("dagger", False),
        "Rusted knife": ("dagger", False),
        "Notch-filled dagger": ("dagger", False),
    }


def test_three_styles_rest_on_agility():
    agile = [style.slug for style in rules("styles") if style.attribute == "agi"]
    assert agile == ["finesse", "marksmanship", "throwing"]


def test_a_price_is_copper_for_the_whole_lot():
    lots = {item.slug: (item.lot, item.price) for item in rules("items") if item.lot > 1}
    assert lots == {
        "torch-x3": (3, 100),
        "iron-spikes-x10": (10, 200),
        "clean-bandages-x5": (5, 500),
    }
    assert BOOK.items["wheat"].price == 1


def test_only_what_is_found_and_the_fist_have_no_price():
    found = items_where(lambda item: item.kind in ("relic", "curio"))
    assert items_where(lambda item: item.price is None) == found | {"fist", "bitter-moss"}


def test_three_weapons_and_a_relic_have_two_styles():
    assert items_where(lambda item: len(item.styles) == 2) == {
        "dagger", "hand-axe", "bastard-sword", "blood-stained-dagger",
    }  # fmt: skip


def test_great_weapons_pikes_and_bows_take_both_hands():
    assert items_where(lambda item: item.two_hands) == {
        "great-sword", "great-axe", "pike", "short-bow", "long-bow", "crossbow",
    }  # fmt: skip


def test_only_unconditional_bonuses_of_items_change_the_sheet():
    changes = {
        item.slug: effect
        for item in rules("items")
        for effect in item.effects
        if isinstance(effect, Add | Underlay)
    }
    assert changes == {
        "falchion": Add(targets=("critical-damage",), amount=1),
        "gambeson": Underlay(amount=1, limit=3),
        "open-helmet": Add(targets=("skill:perception",), amount=-5),
        "full-great-helm": Add(targets=("skill:perception",), amount=-15),
        "shadow-veil-cloak": Add(targets=("check:ins",), amount=-5),
        "duelists-cape": Add(targets=("reactions",), amount=1, unless="heavy-armor"),
    }


def test_a_note_is_a_phrase_to_follow_a_name():
    every_rule = [rule for plural in PLURALS for rule in rules(plural)]
    notes = [e.text for rule in every_rule for e in effects_of(rule) if isinstance(e, Note)]
    assert "advantage when prying" in notes
    assert [text for text in notes if text.endswith(".")] == []


def test_rituals_have_the_books_costs():
    assert [ritual.ip for ritual in rules("rituals")] == [15, 20, 10, 10, 30, 10, 10, 15, 25, 10]


def test_exhaustion_has_three_levels_and_a_commoner_ignores_the_first():
    assert BOOK.conditions["exhaustion"].levels == (
        (Sway(targets=("checks",), edge="disadvantage"),),
        (Sway(targets=("skills",), edge="disadvantage"), Scale(what="speed", percent=50)),
        (Inflict(condition="unconscious"),),
    )
    assert BOOK.heritages["commoner"].trait.effects == (IgnoreExhaustion(levels=1),)


def test_each_roll_of_the_d100_gives_one_injury():
    rolls = [n for hurt in rules("injuries") for n in range(hurt.first_roll, hurt.last_roll + 1)]
    assert rolls == list(range(1, 101))


def test_diseases_keep_rest_from_healing():
    afflictions = rules("injuries") + rules("diseases")
    infecting = [rule for rule in afflictions if Inflict(condition="infected") in rule.effects]
    assert infecting == rules("diseases")
    assert BOOK.conditions["infected"].effects == (Prevent(what="rest-hp"),)
