import json
from io import StringIO

from django.core.management import call_command
from django.test import Client

from characters.models import Party
from characters.queries.parties import roster
from tests.web.forms import open_page, send


def test_each_visitor_gets_one_private_copy_of_legal_characters(book):
    first, second = Client(), Client()
    form = open_page(first, "/").form("Try a sample party")
    send(first, *form)
    page = send(first, *form)
    assert len(page.html.select(".roster a.cover")) == 4
    assert [record.sheet.faults for record in roster(Party.objects.get()).values()] == [[]] * 4
    assert open_page(second, "/").press("Try a sample party").path != page.path
    assert open_page(second, page.path).status == 404


def signed_in(link):
    return open_page(Client(), link).press("Sign in").client


def test_the_demo_commands_links_sign_in_the_gm_and_each_player(transactional_db):
    call_command("demo", "--json", stdout=(printed := StringIO()))
    demo = json.loads(printed.getvalue())
    assert open_page(signed_in(demo["gm"]), demo["party"] + "review/").status == 200
    assert len(demo["players"]) == 4
    for player in demo["players"]:
        sheet = open_page(signed_in(player["link"]), player["sheet"])
        assert sheet.text_of("h1") == player["character"]


def test_the_sample_has_a_fight_to_run_and_clocks_of_each_kind(book):
    page = open_page(Client(), "/").press("Try a sample party").follow("To the fight")
    assert "Begins after Find the old road" in page.text_of("#clocks")
    assert len(page.html.select(".secret")) == 2
    assert not page.press("Roll for all").html.select("#lane-initiative")
