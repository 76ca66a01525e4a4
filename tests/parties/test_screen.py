from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.engine.entries import Award, Coin
from characters.engine.numbers import Number, Part
from characters.engine.party import skill_grid
from characters.engine.state import HP_LOST, IP_LOST
from characters.models import Character
from characters.models.keys import new_revision
from characters.operations.acting import Intent
from characters.operations.history import record_entries
from characters.operations.parties.awards import award
from characters.operations.portraits import set_portrait
from characters.operations.shelving import move_to_bin
from tests import cast
from tests.files.samples import picture
from tests.parties.table import newcomer, sheet_of, tab, write
from tests.web.forms import open_page


def queries(client, address):
    with CaptureQueriesContext(connection) as captured:
        response = client.get(address)
    return response, [query["sql"] for query in captured]


def test_a_row_shows_the_sheets_own_numbers(party, runner, owner, bjorn):
    record_entries(bjorn, Intent(owner), [Award(xp=4)], {HP_LOST: 6, "condition:prone": 1})
    sheet, row = sheet_of(bjorn), tab(runner, party).text_of(f"#row-{bjorn.pk}")
    vitals = sheet.vitals
    for shown in (
        f"HP {vitals.max_hp.value - 6}/{vitals.max_hp}",
        f"IP {vitals.ip}/{vitals.max_ip}",
        f"Reactions {vitals.reactions}/{vitals.reactions}",
        f"Defense {sheet.defense.total}",
        f"Perception {sheet.skills['perception'].score}",
        "Unspent XP 4",
        "Prone",
    ):
        assert shown in row


def test_nothing_shows_as_0_to_the_gm_and_the_player(party, runner, player, owner, bjorn):
    record_entries(bjorn, Intent(owner), [Coin(copper=-1600)], {IP_LOST: 20})
    row = tab(runner, party).text_of(f"#row-{bjorn.pk}")
    assert [shown for shown in ("IP 0/20", "Defense 0", "Unspent XP 0") if shown not in row] == []
    page = open_page(player, reverse("sheet", args=[bjorn.pk])).text
    assert [shown for shown in ("IP 0/20", "Defense 0", " 0 sp") if shown not in page] == []


def test_the_grid_marks_the_best_and_what_nobody_is_trained_in():
    grid = skill_grid([cast.case("bjorn").sheet, cast.case("maren").sheet])
    rows = {row.name: row for rows in grid.values() for row in rows}
    assert len(rows) == 31 + 8
    assert [cell.is_best for cell in rows["Marksmanship"].cells] == [False, True]
    assert (rows["Marksmanship"].nobody_trained, rows["Alchemy"].nobody_trained) == (False, True)


def test_the_screen_leads_with_who_is_trained_and_links_to_every_score(party, runner, maren):
    page = tab(runner, party)
    listed = {
        row.dt.text: [dd.text for dd in row("dd")] for row in page.html.select(".who-can div")
    }
    assert listed["Athletics"][0] == "Bjorn 70"
    assert [name.split()[0] for name in listed["Marksmanship"]] == ["Maren"]
    assert "Alchemy" not in listed
    assert "Alchemy" in page.text.partition("Nobody is trained in")[2]
    assert not page.html.select(".skill-grid")
    assert len(page.follow("Every skill").html.select(".skill-grid td")) == 2 * (31 + 8)


def test_a_score_below_zero_is_still_better_than_lacking_the_skill():
    sheet = cast.case("bjorn").sheet
    poor = replace(sheet.skills["alchemy"], score=Number("Alchemy", (Part("Cursed", -5),)))
    grid = skill_grid([replace(sheet, skills={"alchemy": poor}), replace(sheet, skills={})])
    assert [cell.is_best for cell in grid["Skills"][0].cells] == [True, False]


def test_a_player_is_offered_only_their_own_sheet(party, player, runner, bjorn, maren):
    def sheets(client):
        return [link["href"] for link in tab(client, party).html.select(".roster a")]

    assert sheets(player) == [f"/characters/{bjorn.pk}/"]
    assert sheets(runner) == [f"/characters/{bjorn.pk}/", f"/characters/{maren.pk}/"]


@pytest.mark.parametrize("path", ["", "history/", "explain/skill:stealth/", "gear/memento/"])
def test_a_gm_is_shown_no_link_that_they_cannot_follow(party, runner, bjorn, path):
    links = open_page(runner, f"/characters/{bjorn.pk}/{path}").html.select("main a[href^='/']")
    addresses = {link["href"] for link in links}
    pages = [a for a in addresses if "/explain/" not in a and not a.endswith(".pdf")]
    assert pages
    assert [address for address in pages if runner.get(address).status_code != 200] == []


def test_a_binned_character_is_out_of_the_gms_sight(party, runner, owner, bjorn):
    move_to_bin(bjorn, Intent(owner))
    assert "Bjorn" not in tab(runner, party).text
    assert open_page(runner, f"/characters/{bjorn.pk}/").status == 404


def test_twenty_characters_take_as_many_queries_as_two(party, runner, gm, maren):
    def counts():
        award(party, Intent(gm), party.characters.values_list("pk", flat=True), [Award(xp=1)])
        found = {}
        for page in ("", "review/", "awards/", "members/", "party.csv"):
            # No Record is cached under this revision.
            Character.objects.update(revision=new_revision())
            found[page] = len(queries(runner, f"/parties/{party.pk}/{page}")[1])
        return found

    tab(runner, party)
    with_two = counts()
    for _ in range(18):
        newcomer(party)
    assert counts() == with_two
    assert len(tab(runner, party).html.select(".roster > li")) == 20


@pytest.mark.parametrize("path", ["/parties/{party}/", "/characters/{character}/"])
def test_an_unchanged_poll_costs_one_query_and_renders_nothing(party, player, bjorn, path):
    shown = open_page(player, path.format(party=party.pk, character=bjorn.pk))
    poll = shown.html.select_one("[data-poll]")["data-poll"]
    response, asked = queries(player, poll)
    assert (response.status_code, response.templates) == (204, [])
    sign_in = ('FROM "eda_site_session"', 'FROM "eda_site_user"')
    assert len([sql for sql in asked if not any(table in sql for table in sign_in)]) == 1
    write(bjorn, Award(xp=1))
    assert player.get(poll).status_code == 205


def test_only_its_player_and_the_gm_see_that_a_sheet_was_sent_back(party, runner, player, maren):
    review = tab(runner, party, "review")
    review.follow("Send back Maren").press("Send back", note="Too rich.")
    mia = cast.client_of(maren.owner)
    told = ["Sent back" in tab(client, party).text for client in (runner, mia, player)]
    assert told == [True, True, False]
    review.press("Approve Maren")
    assert "Sent back" not in tab(mia, party).text


def test_what_the_gm_was_shown_first_stays_hidden_from_a_player(party, runner, player, maren):
    set_portrait(maren, Intent(maren.owner), picture())
    faces = [tab(c, party).html.select(f"#row-{maren.pk} img") for c in (runner, player)]
    assert [len(found) for found in faces] == [1, 0]
