from datetime import UTC, datetime

import pytest

from characters.engine.entries import Award, Unlock
from tests import cast
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


def places(page):
    return [int(row["id"].removeprefix("entry-")) for row in page.html.select(".ledger > li")]


def test_an_entry_shows_who_when_its_note_its_price_and_the_balance(tab):
    tab.open("story").press("Save", player="Kim")
    tab.has(Unlock(skill="stealth", note="<u>Night</u> work"), xp=8)
    page = tab.open("history")
    assert "Unlocked Stealth <u>Night</u> work Kim" in page.text_of("#entry-6")
    assert "−5 XP 3 unspent" in page.text_of("#entry-6")
    assert page.html.select("#entry-6 time[datetime]")
    assert "−30 sp 30 sp left" in page.text_of("#entry-1")


def test_pages_hold_every_entry_once_and_latest_first(tab):
    tab.has(*[Award(xp=1)] * 60)
    first = tab.open("history")
    second = first.follow("Older")
    assert places(first) + places(second) + places(second.follow("Older")) == [*range(64, -1, -1)]


@pytest.mark.parametrize("page", ["0", "-1", "99", "x", "9" * 30])
def test_a_page_that_does_not_exist_shows_one_that_does(tab, page):
    assert places(tab.open("history", page=page)) == [4, 3, 2, 1, 0]


def test_entries_stand_under_their_day(player, owner):
    awards = [Award(xp=1, at=datetime(2026, 3, day, 12, tzinfo=UTC)) for day in (1, 2, 2)]
    character = cast.stored(owner, cast.grown(cast.case("bjorn"), *awards))
    page = open_page(player, f"/characters/{character.pk}/history/")
    days = [(day.text, len(day.find_next("ol")("li"))) for day in page.html.select("main h3")]
    assert days == [("2 March 2026", 2), ("1 March 2026", 1)]
