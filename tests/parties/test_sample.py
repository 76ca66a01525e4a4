import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from characters.models import Character, Party
from characters.operations.acting import Intent
from characters.operations.parties.founding import delete_party
from characters.operations.parties.sample import sample_party
from characters.operations.parties.seats import leave_all, remove, set_gm
from characters.queries.parties import roster
from eda_site.links import new_sign_in_link
from eda_site.models import User
from tests.parties.table import bring
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


def test_each_visitor_gets_one_private_copy_of_legal_characters(book):
    first, second = Client(), Client()
    form = open_page(first, "/").form("Try a sample party")
    send(first, *form)
    page = send(first, *form)
    assert len(page.html.select(".roster a.cover")) == 4
    assert [record.sheet.faults for record in roster(Party.objects.get()).values()] == [[]] * 4
    assert open_page(second, "/").press("Try a sample party").path != page.path
    assert open_page(second, page.path).status == 404


def test_the_sample_has_a_caster_who_can_afford_a_spell(book, gm):
    sheets = [record.sheet for record in roster(sample_party(Intent(gm))).values()]
    [caster] = [sheet for sheet in sheets if sheet.spells]
    assert caster.vitals.ip >= max(spell.ip for spell in caster.spells)


def test_stand_ins_go_with_their_seats_and_real_players_keep_everything(gm, bjorn):
    party = sample_party(Intent(gm))
    removed, linked, *_ = party.members.filter(is_gm=False)
    bring(party, bjorn)
    new_sign_in_link(linked.user)
    remove(party, Intent(gm), removed.pk)
    assert Character.objects.count() == 5
    delete_party(party, Intent(gm))
    assert set(User.objects.all()) == {gm, bjorn.owner, linked.user}
    assert {kept.owner for kept in Character.objects.all()} == {bjorn.owner, linked.user}


def test_a_sample_is_never_left_to_a_stand_in(book, gm):
    party = sample_party(Intent(gm))
    set_gm(party, Intent(gm), party.members.get(name="Player 1").pk, is_gm=True)
    leave_all(gm)
    assert (Party.objects.count(), Character.objects.count(), User.objects.get()) == (0, 0, gm)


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
    lanes = [page.html.select(f"#lane-{lane} .piece") for lane in ("vanguard", "rearguard")]
    assert [len(lane) for lane in lanes] == [3, 1]
    assert page.follow("Settings").html.select(
        "[name=enemies_react][checked], [value=at-once][checked]"
    )[1]
    assert "Now" in page.press("Enemies' turn").text_of("#lane-enemies h3")
