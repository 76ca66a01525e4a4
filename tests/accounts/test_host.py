import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.models import Character
from eda_site.models import SignInLink
from tests import cast
from tests.accounts.ways import link_on, listed, who
from tests.parties.table import newcomer
from tests.web.forms import open_page


def eda_link(*arguments):
    output = StringIO()
    call_command("link", *arguments, stdout=output)
    return output.getvalue()


def printed_path(*arguments):
    return re.search(r"/link/\S+", eda_link(*arguments))[0]


def as_host(client):
    return open_page(client, printed_path("--host")).press("Sign in as the host")


@pytest.mark.parametrize("search", ["bjo", "olaf", "BJØRN", "bjron"])
def test_the_host_lets_a_player_back_in_and_stays_who_they_were(gm, party, bjorn, device, search):
    laptop = cast.client_of(gm)
    as_host(laptop)
    found = open_page(laptop, reverse("host"), q=search)
    assert len(found.html.select(".rows li")) == 1
    assert "Bjorn" in listed(open_page(device, link_on(found.press("New link"))).press("Sign in"))
    assert (who(laptop), who(device)) == (gm.pk, bjorn.owner_id)


def test_the_search_ignores_case_and_accents_and_puts_the_best_match_first(device, bjorn):
    for name in ("Åsa", "Åsa-Marie", "???"):
        character = cast.stored(cast.guest(), cast.case("maren"))
        Character.objects.filter(pk=character.pk).update(name=name)
    as_host(device)

    def found(search):
        rows = open_page(device, reverse("host"), q=search).html.select(".rows li")
        return [re.search(r"Plays (.*?)\.", row.get_text())[1] for row in rows]

    assert found("åsa") == found("ASA") == ["Åsa", "Åsa-Marie"]
    assert (found("???"), found(bjorn.pk), found("xyzzy")) == (["???"], ["Bjorn"], [])


def test_nobody_else_finds_the_hosts_pages(device, player, owner, bjorn):
    link = printed_path("--host")
    for client in (device, player):
        assert client.get(link).status_code == 200
        assert client.get(reverse("host")).status_code == 404
        assert client.post(reverse("player_link", args=[owner.pk])).status_code == 404
        assert client.post(reverse("leave_host")).status_code == 404
    assert not SignInLink.objects.exists()


def test_a_new_host_link_or_signing_out_ends_the_last(device):
    old = printed_path("--host")
    open_page(device, old).press("Sign in as the host")
    laptop = Client()
    page = as_host(laptop)
    assert (device.get(reverse("host")).status_code, device.post(old).status_code) == (404, 404)
    page.press("Sign out as the host")
    assert laptop.get(reverse("host")).status_code == 404


def test_the_list_costs_the_same_for_few_players_and_more(device, party):
    def queries():
        with CaptureQueriesContext(connection) as made:
            device.get(reverse("host"))
        return len(made)

    as_host(device)
    few = queries()
    for _ in range(3):
        newcomer(party)
    assert queries() == few


def test_the_command_finds_a_player_by_any_whole_name(gm, party, bjorn, astrid):
    wanted = {
        "bjorn": bjorn.owner_id,
        bjorn.pk: bjorn.owner_id,
        "Greta": gm.pk,
        "åstrid": astrid.pk,
    }
    for name, user in wanted.items():
        assert who(open_page(Client(), printed_path(name)).press("Sign in").client) == user


def test_the_command_never_guesses(bjorn, stranger):
    other = cast.stored(stranger, cast.case("bjorn"))
    with pytest.raises(CommandError, match="2 players answer") as error:
        eda_link("Bjorn")
    assert bjorn.pk in str(error.value)
    assert other.pk in str(error.value)
    for name in ("Bjo", "", "\udcff"):
        with pytest.raises(CommandError, match="Nobody is called"):
            eda_link(name)
    assert not SignInLink.objects.exists()


def test_the_command_prints_the_sites_address_and_no_players_escapes(bjorn, settings):
    Character.objects.update(name="Bj\x1b[2Jorn")
    assert "http://127.0.0.1:9000/link/" in eda_link(bjorn.pk, "--port", "9000")
    settings.SITE_URL = "https://eda.example"
    said = eda_link(bjorn.pk)
    assert "https://eda.example/link/" in said
    assert "█" in said
    assert "\x1b" not in said


def test_a_long_list_ends_and_a_search_finds_the_rest(device, bjorn, monkeypatch):
    monkeypatch.setattr("characters.views.accounts.host.MOST_PLAYERS", 1)
    cast.stored(cast.guest(), cast.case("maren"))
    text = as_host(device).text
    assert ("Maren" in text, "Bjorn" in text, "The list ends here" in text) == (True, False, True)
    assert "Plays Bjorn" in open_page(device, reverse("host"), q="bjo").text
