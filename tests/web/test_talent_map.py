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
    found = open_page(page.client, page.path, q=cast.BOOK.talents[slug].name)
    return found.text_of(f".talent:has(#talent-{slug})")


def count(page):
    return int(page.text_of("#found").split()[0])


def stones(page):
    rows = page.html.select(".pyramid > li")
    return [[stone["class"][1] for stone in row.select(".stone")] for row in rows]


def test_every_talent_is_shown_as_owned_open_or_locked(talent_map):
    page = talent_map()
    assert len({name for n in range(1, 11) for name in names(talent_map(show="", page=n))}) == 172
    assert "Owned" in card(page, "tribal-ferocity")
    assert "Open · 5 XP" in card(page, "berserk")
    assert "95 XP away No free place in your pyramid." in card(page, "battle-plan")
    assert "20 XP away" in card(page, "shield-wall")
    assert "Needs the Shields style trained (5 XP)." in card(page, "shield-wall")
    assert "Does nothing by itself" in card(page, "dodge")


def test_the_map_follows_a_purchase(talent_map, owner, bjorn):
    assert stones(talent_map()) == [["shut"], ["shut"] * 2, ["shut"] * 3, ["owned", *["free"] * 3]]
    record_entries(bjorn, Intent(owner), [Award(xp=10)])
    talent_map(q="berserk").follow("Berserk").press("Learn for 5 XP")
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
    assert urljoin(page.path, free) == f"{talents}?tier=1&show=open"


def test_a_path_shows_what_is_held_open_and_shut(talent_map):
    first = talent_map(ahead="").html.select_one(".paths > li")
    assert first.a.get_text() == "Clansman"
    assert [stop["class"][1] for stop in first.select(".stop")] == ["held", "open", "shut", "bare"]
    assert len(names(talent_map(ahead="").follow("5 on the Clansman list in tier 2: open"))) == 5


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"q": " SLAYER’S fu"}, ["Slayer's Fury"]),
        ({"q": "claws werewolf"}, ["Shape Shift"]),
        ({"list": "clansman", "tier": "3"}, ["Avalanche Strike", "Shape Shift"]),
        ({"list": "clansman", "tier": "2", "cost": "1 AP"}, ["Defensive Stance"]),
        ({"for": "healing", "tier": "4"}, ["Cursed Rebirth", "Death Awakens"]),
        ({"show": "owned"}, ["Tribal Ferocity"]),
        ({"show": "now"}, []),
    ],
)
def test_filters_narrow_the_map(talent_map, query, expected):
    assert names(talent_map(**query)) == expected


def test_with_no_xp_it_opens_on_the_nearest_and_then_on_what_can_be_learned(
    talent_map, owner, bjorn
):
    page = talent_map()
    assert (
        page.text_of("#find .next-step")
        == "You have 0 XP. Your next talent takes 5 more. Record XP"
    )
    assert page.text_of("#suggested .standing") == " ".join(["Open · 5 XP"] * 4)
    assert len(page.follow("Plan for higher tiers").html.select("#later .locked .suits")) == 4
    record_entries(bjorn, Intent(owner), [Award(xp=5)])
    page = talent_map()
    assert len(page.html.select("#suggested .ready .suits")) == 4
    assert f"See all {count(page.follow('See all'))} for your 5 XP" in page.text


@pytest.mark.parametrize(("link", "found"), [("Healing", 10), ("Owned", 1), ("All", 172)])
def test_the_list_is_a_tap_from_the_suggestions(talent_map, link, found):
    page = talent_map()
    address = page.html.find("a", string=link)["href"]
    assert count(open_page(page.client, page.path + address)) == found


def test_ticks_are_only_in_the_list_whose_one_link_leaves_it(talent_map):
    """A link cannot take fresh ticks along without JavaScript."""
    for page in talent_map(), talent_map(ahead=""):
        assert not page.html.select("[name=compare]")
    page = talent_map(list="clansman")
    assert page.html.select("[name=compare]")
    assert page.text_of("#find a:not([data-panel])") == "‹ Back to suggestions"


def test_compare_in_a_talents_panel_opens_the_list_with_it_ticked(talent_map):
    page = talent_map(list="shields").follow("Shield Wall").follow("Compare")
    assert count(page) == 172
    assert [box["value"] for box in page.html.select("[name=compare][checked]")] == ["shield-wall"]


def test_a_menu_counts_with_the_other_menus_kept(talent_map):
    page = talent_map(list="clansman", tier="3")
    assert page.text_of("#filter-tier") == "Any tier Tier 1 (10) Tier 2 (5) Tier 3 (2) Tier 4 (0)"
    assert "Attack (2) Defense (0)" in page.text_of("#filter-for")


def test_talents_are_compared_by_cost_change_and_route(player, bjorn):
    ticked = ["endurance-training", "nonsense", "weapon-spec", "weapon-spec", "vigil", "berserk"]
    page = open_page(player, f"/characters/{bjorn.pk}/compare/", compare=ticked)
    rows = page.html.select(".comparison tr:has(td)")
    cost, _, sheet, _, way, _ = ([" ".join(td.text.split()) for td in r("td")] for r in rows)
    assert cost[0].startswith("5 XP")
    assert cost[1].startswith("15 XP in all")
    assert sheet[0] == "HP: 65 → 70"
    assert "Hand Axe (One-Handed): 70, damage 6 → 75, damage 7" in sheet[1]
    assert sheet[2].startswith("Perception (40): +5")
    assert way[1].endswith("5 XP Weapon Spec. 10 XP")
    assert "leaves out Berserk" in page.text
    page.press("Make it a goal: Vigil")
    assert cast.reloaded(bjorn).plan.sought == ["Vigil"]


def test_a_comparison_of_nothing_says_how_to_choose(player, bjorn):
    assert (
        "Tick Compare on two or three" in open_page(player, f"/characters/{bjorn.pk}/compare/").text
    )


def test_filters_that_name_nothing_are_ignored(talent_map):
    assert count(talent_map(tier="²", list="pirate", cost="\0", show="x", page="x")) == 172


def test_a_search_that_finds_nothing_says_so_as_text(talent_map):
    assert "No talent fits “<b>zzz</b>”" in talent_map(q="<b>zzz</b>").text


def test_a_locked_talent_opens_to_its_reasons_and_the_way_there(talent_map):
    page = talent_map(list="shields").follow("Shield Wall")
    assert "Needs a second tier 1 talent first (5 XP)" in page.text
    assert "Unlock Shields" in page.text_of(".road")
    assert "The way there 20 XP" in page.text


def test_an_owned_talent_can_be_undone_from_its_panel(talent_map, owner, bjorn):
    record_entries(bjorn, Intent(owner), [Award(xp=5), Learn(talent="berserk")])
    talent_map(show="owned").follow("Berserk").follow("Undo").press("Undo")
    assert cast.reloaded(bjorn).build.xp == 5


def test_a_talent_that_the_house_rules_close_says_why(player, owner):
    bjorn = cast.stored(owner, cast.case("bjorn", {"other_heritages": False}))
    page = open_page(player, f"/characters/{bjorn.pk}/talents/")
    assert "Out of reach Only for the Wanderer heritage" in card(page, "cursed-rebirth")
    assert "Make it a goal" not in open_page(player, f"{page.path}cursed-rebirth/").text


@pytest.mark.parametrize(
    "path", ["talents/", "talents/berserk/", "compare/", "plan/", "plan/swap/berserk/"]
)
def test_a_stranger_gets_404_and_a_draft_goes_to_its_review(path, player, owner, stranger):
    draft = cast.stored(owner, cast.case("bjorn"), as_draft=True)
    address = f"/characters/{draft.pk}/{path}"
    assert cast.client_of(stranger).get(address).status_code == 404
    assert open_page(player, address).path.endswith("/review/")
