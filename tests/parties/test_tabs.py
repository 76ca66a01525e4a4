"""Every page of a party is under one of a few tabs, and near the party's page."""

import pytest

from characters.operations.acting import Intent
from characters.operations.parties.founding import found_party
from tests.marrow.cast import wren
from tests.parties.table import bring, tab
from tests.web.forms import open_page

HOMES = {
    "Party": ("", "awards", "join", "review", "sessions"),
    "Table": ("table", "table/log"),
    "Stash": ("stash",),
    "Prepare": ("encounters", "notes", "print"),
    "Setup": ("members", "house-rules", "homebrew", "more"),
}


def test_a_gm_has_five_tabs_and_a_player_four(party, runner, player):
    assert tab(runner, party).text_of(".tabs") == "Party Table Stash Prepare Setup"
    assert tab(player, party).text_of(".tabs") == "Party Table Stash Setup"
    assert tab(player, party).follow("Setup").text_of(".pages") == "Members House rules"


def test_marrow_has_the_tabs_that_it_has_pages_for(gm, owner, runner, player):
    party = found_party(Intent(gm), "The Splinted", "Greta", "marrow")
    bring(party, wren(owner))
    assert tab(runner, party).text_of(".tabs") == "Party Prepare Setup"
    assert tab(runner, party).follow("Prepare").text_of(".pages") == "Notes Print"
    assert tab(player, party).follow("Setup").text_of(".tabs") == "Party Setup"


@pytest.mark.slow
def test_each_page_marks_its_tab_and_is_two_taps_from_the_party(party, runner):
    def links(page):
        return {a["href"] for a in page.html.select(f"main a[href^='/parties/{party.pk}/']")}

    first = links(tab(runner, party))
    near = first.union(*(links(open_page(runner, address)) for address in first))
    for home, names in HOMES.items():
        for name in names:
            page = tab(runner, party, name)
            assert (page.text_of(".few [aria-current]"), page.path in near) == (home, True)


@pytest.mark.parametrize("game", ["eda", "marrow"])
def test_an_empty_party_shows_only_how_to_fill_it(game, gm, runner, book):
    party = found_party(Intent(gm), "Crows", "Greta", game)
    page = tab(runner, party)
    assert page.text_of("#party-tab h2") == "Invite your players"
    assert page.text_of(".link code").endswith(f"/invite/{party.invite}/")
    assert page.text_of("#party-tab a") == "add a character"


def test_the_partys_page_counts_the_sheets_that_no_gm_has_judged(party, runner, player, maren):
    assert "Review 2 new" in tab(runner, party).text
    tab(runner, party).follow("Review").press("Approve Maren")
    assert "Review 1 new" in tab(runner, party).text
    assert "Review" not in tab(player, party).text
