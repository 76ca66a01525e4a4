"""Every search box answers queries as players type them."""

import string
from random import Random

import pytest
import yaml

from characters.engine import shop
from characters.engine.mapping.finding import TalentFilter, find
from characters.marrow.views.reference import open_volume
from rules.reference.chapters import Reading
from rules.reference.eda import reference_of
from rules.switches import Switches
from tests import cast

QUERIES = yaml.safe_load((cast.CASES / "search-queries.yaml").read_bytes())
BJORN = cast.case("bjorn")
STOCK = shop.stock(BJORN.build, for_sale=False)
BOXES = {
    "shop": lambda typed: [
        ware.item for ware in shop.shop_items(BJORN.build, STOCK, "gear", typed)
    ],
    "talents": lambda typed: find(BJORN.build, BJORN.talent_statuses, TalentFilter(typed)),
    "eda": lambda typed: reference_of(Reading(cast.BOOK, Switches()), "/").index.search(typed),
    "marrow": lambda typed: open_volume(None).index.search(typed),
}


def misses(part):
    """Each query whose first answer is not a wanted one, with the first three that it finds."""
    missed = {}
    for box, queries in QUERIES[part].items():
        for typed, wanted in queries.items():
            found = [thing.name for thing in BOXES[box](typed)[:3]]
            if not found or found[0] not in (wanted if isinstance(wanted, list) else [wanted]):
                missed[typed] = found
    return missed


def test_every_tuning_query_finds_its_answer_first():
    assert misses("tuning") == {}


def test_as_many_held_out_queries_find_their_answer_first_as_the_manual_says():
    missed, count = misses("held-out"), sum(map(len, QUERIES["held-out"].values()))
    assert (count - len(missed), count) == (42, 52), missed


@pytest.mark.parametrize("box", BOXES)
def test_nonsense_finds_nothing(box):
    dice = Random(1)
    noise = [
        "".join(dice.choices(string.ascii_lowercase, k=dice.randint(6, 12))) for _ in range(200)
    ]
    words = ["asdf", "qwerty", "xyzzy", "zzz", "banana", "spaceship", "lorem ipsum", "?!", "剣"]
    questions = ["how do i xyzzy", "sword qqqq", "9999"]
    assert [typed for typed in (*noise, *words, *questions) if BOXES[box](typed)] == []
