"""A page costs as many queries for a long life as for a short one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.engine.entries import Award, Gain
from characters.models import Character
from characters.models.keys import new_revision
from tests.cast import BOOK, case, stored


def queries(act):
    act()
    # A new revision makes every character be read afresh.
    Character.objects.update(revision=new_revision())
    with CaptureQueriesContext(connection) as captured:
        act()
    return len(captured)


def grow(tab):
    found = [
        Gain(item=slug) for slug, item in BOOK.items.items() if item.kind in ("gear", "shield")
    ]
    tab.has(*found, *[Award(xp=1)] * 40)


@pytest.mark.parametrize("route", ["sheet", "advance", "talents", "gear", "history", "more"])
def test_a_tab(tab, route):
    few = queries(lambda: tab.open(route))
    grow(tab)
    assert queries(lambda: tab.open(route)) == few


def test_a_purchase(tab):
    def train():
        tab.propose("train", skill="athletics").press("Train")

    tab.has(xp=4)
    few = queries(train)
    grow(tab)
    assert queries(train) == few
    assert tab.build.bought["athletics"] == 4


@pytest.mark.parametrize("step", ["lineage", "heritage", "skills", "style", "equipment", "review"])
def test_a_step(blank, draft, step):
    assert queries(lambda: draft.open(step)) == queries(lambda: blank.open(step))


def test_the_front_page(owner, tab, draft):
    few = queries(lambda: tab.client.get("/"))
    for name in ("maren", "ysolde", "bjorn-100-xp"):
        stored(owner, case(name))
    assert queries(lambda: tab.client.get("/")) == few
