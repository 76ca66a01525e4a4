from urllib.parse import urljoin

import pytest

from characters.engine.entries import Award, Learn
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from tests import cast
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


@pytest.fixture
def talent_map(player, bjorn):
    return lambda **query: open_page(player, f"/characters/{bjorn.pk}/talents/", **query)


def names(page):
    return [link.get_text() for link in page.html.select(".talent > a")]


def card(page, slug):
    return page.text_of(f".talent:has(#talent-{slug})")


def stones(page):
    rows = page.html.select(".pyramid > li")
    return [[stone["class"][1] for stone in row.select(".stone")] for row in rows]


def test_every_talent_is_shown_as_owned_open_or_locked(talent_map):
    page = talent_map()
    assert len(set(names(page))) == 172
    assert "Owned" in card(page, "tribal-ferocity")
    assert "Open · 5 XP" in card(page, "berserk")
    assert "95 XP away No free place in your pyramid." in card(page, "battle-plan")
    assert "20 XP away" in card(page, "shield-wall")
    assert "Needs the Shields style trained (5 XP)." in card(page, "shield-wall")
    assert "Does nothing by itself" in card(page, "dodge")


def test_the_map_follows_a_purchase(talent_map, owner, bjorn):
    assert stones(talent_map()) == [["shut"], ["shut"] * 2, ["shut"] * 3, ["owned", *["free"] * 3]]
    record_entries(bjorn, Intent(owner), [Award(xp=10)])
    talent_map().follow("Berserk").press("Learn for 5 XP")
    page = talent_map()
    assert stones(page)[2:] == [["free", "shut", "shut"], ["owned", "owned", "free", "free"]]
    assert "Owned" in card(page, "berserk")
    assert "90 XP away" in card(page, "battle-plan")
    assert "Learn · 5 XP" in card(page, "merciless")
    assert "Open · 10 XP" in card(page, "peak-vision")


@pytest.mark.parametrize("tab", ["talents", "plan"])
def test_a_stone_leads_to_its_talent_or_to_what_could_fill_it(player, bjorn, tab):
    page = open_page(player, f"/characters/{bjorn.pk}/{tab}/")
    owned, free = (page.html.select_one(f".pyramid .{kind}")["href"] for kind in ("owned", "free"))
    talents = f"/characters/{bjorn.pk}/talents/"
    assert urljoin(page.path, owned) == f"{talents}tribal-ferocity/"
    assert urljoin(page.path, free) == f"{talents}?tier=1&show=open#find"


def test_a_path_shows_what_is_held_open_and_shut(talent_map):
    first = talent_map().html.select_one(".paths > li")
    assert first.a.get_text() == "Clansman"
    assert [stop["class"][1] for stop in first.select(".stop")] == ["held", "open", "shut", "bare"]
    assert len(names(talent_map().follow("5 on the Clansman list in tier 2: open"))) == 5


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"q": " SLAYER’S fu"}, ["Slayer's Fury"]),
        ({"q": "claws werewolf"}, ["Shape Shift"]),
        ({"list": "clansman", "tier": "3"}, ["Avalanche Strike", "Shape Shift"]),
        ({"list": "clansman", "tier": "2", "cost": "1 AP"}, ["Defensive Stance"]),
        ({"show": "owned"}, ["Tribal Ferocity"]),
        ({"show": "now"}, []),
    ],
)
def test_filters_narrow_the_map(talent_map, query, expected):
    assert names(talent_map(**query)) == expected


def test_filters_that_name_nothing_are_ignored(talent_map):
    assert len(names(talent_map(tier="²", list="pirate", cost="\0", show="x"))) == 172


def test_a_search_that_finds_nothing_says_so_as_text(talent_map):
    assert "No talent fits “<b>zzz</b>”" in talent_map(q="<b>zzz</b>").text


def test_a_locked_talent_opens_to_its_reasons_and_the_way_there(talent_map):
    page = talent_map().follow("Shield Wall")
    assert "Needs a second tier 1 talent first (5 XP)" in page.text
    assert "Unlock Shields" in page.text_of(".road")
    assert "The way there 20 XP" in page.text


def test_an_owned_talent_can_be_undone_from_its_panel(talent_map, owner, bjorn):
    record_entries(bjorn, Intent(owner), [Award(xp=5), Learn(talent="berserk")])
    talent_map().follow("Berserk").follow("Undo").press("Undo")
    assert cast.reloaded(bjorn).build.xp == 5


def test_a_talent_that_the_house_rules_close_says_why(player, owner):
    bjorn = cast.stored(owner, cast.case("bjorn", {"other_heritages": False}))
    page = open_page(player, f"/characters/{bjorn.pk}/talents/")
    assert "Out of reach Only for the Wanderer heritage" in card(page, "cursed-rebirth")
    assert "Make it a goal" not in page.follow("Cursed Rebirth").text


@pytest.mark.parametrize("path", ["talents/", "talents/berserk/", "plan/", "plan/swap/berserk/"])
def test_a_stranger_gets_404_and_a_draft_goes_to_its_review(path, player, owner, stranger):
    draft = cast.stored(owner, cast.case("bjorn"), as_draft=True)
    address = f"/characters/{draft.pk}/{path}"
    assert cast.client_of(stranger).get(address).status_code == 404
    assert open_page(player, address).path.endswith("/review/")
