"""What should I buy? The ways are legal, differ, and match a search of everything."""

from itertools import combinations

import pytest

from characters.engine.advancement import quote, quote_all
from characters.engine.entries import Award, Buy, Coin, Learn, Raise, Train, Unlock
from characters.engine.money import SILVER
from characters.engine.possessions import unmet_requirement
from characters.engine.record import Record
from characters.engine.worth.duels import Effort
from characters.engine.worth.purchases import rested_with
from characters.engine.worth.scope import DAMAGE, LASTING
from characters.engine.worth.spending import recommend
from characters.engine.worth.weighing import figure_of
from rules.effects import Add
from tests.cast import BOOK, case
from tests.combat.arena import hero
from tests.engine.making import changed

pytestmark = pytest.mark.slow

BANDIT = BOOK.creatures["bandit"]


def holding(record, xp, silver):
    build = record.build
    more = Award(xp=xp - build.xp), Coin(copper=silver * SILVER - build.copper)
    return Record(build.after(*more), record.state)


def advised(record, aim):
    return recommend(record, aim, BANDIT, record.build.xp, record.build.copper)


def is_legal(record, purchases):
    return all(judged.allowed for judged in quote_all(record.build, purchases)[1])


def value(record, aim, purchases):
    return figure_of(rested_with(record, tuple(purchases)), aim, BANDIT, Effort()).value


def best_of(record, aim, baskets):
    return max(value(record, aim, basket) for basket in baskets if is_legal(record, basket))


@pytest.mark.parametrize("aim", [DAMAGE, "skill:stealth"])
def test_five_xp_match_every_talent_unlock_and_training(aim):
    record = holding(hero(), 5, 0)
    baskets = [[Learn(talent=slug)] for slug in BOOK.talents]
    baskets += [[Unlock(skill=slug)] for slug in BOOK.trainable]
    baskets += [[Train(skill=slug, points=5)] for slug in BOOK.trainable]
    best = advised(record, aim).ways[0].figure.after.value
    assert best == pytest.approx(best_of(record, aim, baskets))


def test_ten_xp_match_every_pair_of_attack_talents_and_points():
    record = holding(hero(), 10, 0)
    fives = [
        Learn(talent=talent.slug)
        for talent in BOOK.talents.values()
        if "attack" in talent.purposes and quote(record.build, Learn(talent=talent.slug)).allowed
    ]
    baskets = [*combinations([*fives, Train(skill="one-handed", points=5)], 2)]
    baskets += [[Train(skill="one-handed", points=10)], [Raise(attribute="str")]]
    best = advised(record, DAMAGE).ways[0].figure.after.value
    assert best == pytest.approx(best_of(record, DAMAGE, baskets))


def test_a_small_purse_matches_every_set_of_armor():
    record = holding(hero(), 0, 100)
    items = [i for i in BOOK.items.values() if i.defense and i.price and i.price <= 100 * SILVER]
    sets = (chosen for count in (1, 2, 3) for chosen in combinations(items, count))
    baskets = [[Buy(item=item.slug) for item in chosen] for chosen in sets]
    best = advised(record, LASTING).ways[0].figure.after.value
    assert best == pytest.approx(best_of(record, LASTING, baskets))


@pytest.mark.parametrize(
    ("name", "aim", "xp", "silver"),
    [
        ("bjorn", DAMAGE, 23, 300),
        ("ysolde", DAMAGE, 30, 250),
        ("maren", LASTING, 40, 900),
        ("bjorn-100-xp", "skill:medicine", 200, 50),
    ],
)
def test_every_way_is_legal_better_and_its_own(name, aim, xp, silver):
    record = holding(case(name), xp, silver)
    ways = advised(record, aim).ways
    assert len({way.lead for way in ways}) == len(ways) > 0
    for way in ways:
        build, quotes = quote_all(record.build, way.purchases)
        assert [reason.message for judged in quotes for reason in judged.reasons] == []
        assert (way.xp, way.copper) == (xp - build.xp, silver * SILVER - build.copper)
        items = (BOOK.items[p.item] for p in way.purchases if isinstance(p, Buy))
        assert not any(unmet_requirement(build, item) for item in items)
        assert way.figure.before.value < way.figure.after.value == value(record, aim, way.purchases)


def test_homebrew_is_found_with_what_the_pyramid_needs_first():
    book = changed("talents", "cleave", effects=(Add(targets=("damage",), amount=30),))
    record = holding(hero(book=book), 25, 0)
    way = advised(record, DAMAGE).ways[0]
    assert (way.lead, is_legal(record, way.purchases)) == ("Cleave", True)
    assert not is_legal(record, [Learn(talent="cleave")])


def test_house_rules_hold():
    record = holding(hero(switches={"score_cap": 72}), 4, 0)
    assert [way.text for way in advised(record, DAMAGE).ways] == ["train:one-handed:2"]


def test_with_nothing_in_hand_it_says_what_to_save_for():
    found = advised(holding(case("bjorn"), 0, 0), DAMAGE)
    assert found.ways == []
    assert [(bool(way.xp), bool(way.copper)) for way in found.to_save_for] == [
        (False, True),
        (True, False),
    ]
