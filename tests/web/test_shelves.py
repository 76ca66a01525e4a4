from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from characters.engine.journal import JournalText
from characters.models import Character
from characters.operations import drafts
from characters.operations.acting import Intent
from characters.operations.journal import add_journal_entry
from characters.operations.portraits import set_portrait
from characters.views.keeping import urls
from tests.cast import case, client_of, stored
from tests.files.samples import picture
from tests.web.forms import open_page, send

pytestmark = pytest.mark.slow


@pytest.fixture
def more(player, bjorn):
    return open_page(player, reverse("more", args=[bjorn.pk]))


def listed(page):
    return page.text_of("main .card h2.name")


def test_a_copy_sent_twice_is_made_once(more, player):
    form = more.form("Make a copy")
    assert send(player, *form).text_of("h1") == "Bjorn (copy)"
    assert "It counted once" in send(player, *form).text
    assert Character.objects.count() == 2


def test_a_retired_character_leaves_the_list_and_can_be_brought_back(more, player):
    home = more.press("Retire")
    assert (home.path, listed(home)) == ("/", "")
    sheet = home.follow("Retired (1)").follow("Bjorn")
    assert "Bjorn has retired" in sheet.text_of(".notice")
    sheet.press("Bring back")
    assert listed(open_page(player, "/")) == "Bjorn"


@pytest.mark.parametrize(("away", "back"), [("Retire", "Bring back"), ("Move to", "Restore")])
def test_putting_a_character_away_can_be_undone_at_once(more, away, back):
    assert listed(more.press(away).follow("Undo").press(back)) == "Bjorn"


def test_the_bin_restores(more, player):
    page = more.press("Move to the bin").follow("Bin (1)").press("Restore")
    assert "The bin is empty" in page.text
    assert listed(open_page(player, "/")) == "Bjorn"


def test_a_draft_can_be_binned_from_its_card(player, owner):
    drafts.start_draft(Intent(owner), "a")
    home = open_page(player, "/").follow("Copy, export or put away").press("Move to the bin")
    assert "is in the bin" in home.follow("Bin (1)").follow("Unnamed").text_of(".notice")


def test_deleting_for_good_asks_first(more):
    asked = more.press("Move to the bin").follow("Bin (1)").follow("Delete for good")
    assert Character.objects.exists()
    assert "deleted for good" in asked.press("Delete for good").text
    assert not Character.objects.exists()


def test_an_old_tab_cannot_delete_a_character_who_was_restored(more):
    bin_page = more.press("Move to the bin").follow("Bin (1)")
    old_tab = bin_page.follow("Delete for good")
    bin_page.press("Restore")
    assert "has been kept" in old_tab.press("Delete for good").text
    assert Character.objects.exists()


def test_the_list_costs_the_same_queries_however_long_it_is(player, owner):
    def queries_with(more):
        for _ in range(more):
            set_portrait(stored(owner, case("maren")), Intent(owner), picture())
        player.get("/retired/")
        with CaptureQueriesContext(connection) as queries:
            player.get("/")
        return len(queries)

    queries_with(1)
    assert queries_with(1) == queries_with(4)


@pytest.mark.parametrize("route", urls.character, ids=lambda route: route.name)
def test_a_stranger_finds_nothing(route, bjorn, owner, stranger):
    entry = add_journal_entry(
        bjorn, Intent(owner), JournalText(date=date(2031, 1, 1), text="Secret")
    )
    set_portrait(bjorn, Intent(owner), picture())
    known = {"entry_id": entry.pk, "revision": bjorn.portrait.revision, "update_id": 1}
    address = reverse(route.name, args=[bjorn.pk, *map(known.get, route.pattern.converters)])
    client = client_of(stranger)
    answers = {client.get(address).status_code, client.post(address, {"once": "1"}).status_code}
    assert answers - {405} == {404}


def test_a_card_says_when_it_was_changed(tab):
    assert "Changed just now" in open_page(tab.client, "/").text
    Character.objects.update(changed_at=timezone.now() - timedelta(days=3, hours=2))
    assert "Changed 3 days ago" in open_page(tab.client, "/").text
