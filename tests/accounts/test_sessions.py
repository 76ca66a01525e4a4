"""A guest is signed out by nothing but their own act."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from eda_site.models import Session
from eda_site.sessions import SessionStore
from tests import cast
from tests.accounts.ways import listed
from tests.web.forms import open_page

NAME = "eda_session_ours"


@pytest.fixture(autouse=True)
def named_cookies(settings):
    settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME = NAME, "eda_csrf_ours"


@pytest.fixture
def move_clock(monkeypatch):
    now = timezone.now()
    return lambda days: monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=days))


def browser_with(**cookies):
    client = Client(enforce_csrf_checks=True)
    client.cookies.load(cookies)
    return client


def characters_of(client):
    return listed(open_page(client, "/"))


@pytest.mark.parametrize("earlier", ["sessionid", "eda_session_before_the_move"])
def test_a_cookie_of_an_earlier_name_signs_in_and_is_not_needed_again(player, bjorn, earlier):
    browser = browser_with(**{earlier: player.session.session_key})
    assert characters_of(browser) == ["Bjorn"]
    browser.cookies[earlier] = "x" * 32
    assert characters_of(browser) == ["Bjorn"]


def test_a_form_opened_before_the_upgrade_can_be_sent(player):
    browser = browser_with(sessionid=player.session.session_key, csrftoken="t" * 32)
    assert browser.post(reverse("new_link"), {"csrfmiddlewaretoken": "t" * 32}).status_code == 200


def test_another_sites_cookies_are_left_alone(book):
    theirs = {"sessionid": "x" * 32, "eda_session_theirs": "y" * 32, "messages": "theirs"}
    response = browser_with(**theirs).get("/")
    assert not response.cookies.keys() & theirs.keys()
    assert "Clear-Site-Data" not in response


@pytest.mark.parametrize("name", [NAME, "sessionid"])
def test_a_nul_in_the_cookie_is_no_session(book, name):
    response = Client().get(reverse("account"), HTTP_COOKIE=f'{name}="{"a" * 31}\\000"')
    assert response["Location"] == reverse("sign_in")


def test_a_clock_that_is_behind_shortens_neither_row_nor_cookie(player, bjorn, move_clock):
    expiry = Session.objects.get().expire_date
    move_clock(-400)
    assert NAME not in player.get("/").cookies
    assert Session.objects.get().expire_date == expiry
    move_clock(0)
    assert characters_of(player) == ["Bjorn"]


def test_a_clock_that_was_ahead_signs_no_guest_out_and_stops_no_renewal(player, bjorn, move_clock):
    move_clock(800)
    SessionStore.clear_expired()
    assert characters_of(player) == ["Bjorn"]
    move_clock(300)
    player.get("/")
    # A phone with the right time drops the cookie a year after it was last set.
    del player.cookies[NAME]
    assert characters_of(player) == ["Bjorn"]


def test_only_sessions_with_another_way_in_expire(player, owner, astrid, move_clock):
    named = cast.client_of(astrid)
    SessionStore().create()
    move_clock(366)
    assert characters_of(named) == []
    SessionStore.clear_expired()
    assert Session.objects.get().user == owner


def test_an_unknown_key_stays_in_the_browser_and_works_when_its_row_is_back(player, bjorn):
    rows = list(Session.objects.all())
    Session.objects.all().delete()
    assert NAME not in player.get("/").cookies
    Session.objects.bulk_create(rows)
    assert characters_of(player) == ["Bjorn"]


def test_signing_out_leaves_no_key_in_the_browser(player, move_clock):
    move_clock(-400)
    open_page(player, reverse("sign_out")).press("Sign out")
    assert [cookie.value for name, cookie in player.cookies.items() if NAME in name] == ["", ""]


def test_a_restore_does_not_undo_signing_out_with_the_first_releases_cookie(player, bjorn):
    rows = list(Session.objects.all())
    browser = browser_with(sessionid=player.session.session_key)
    open_page(browser, reverse("sign_out")).press("Sign out")
    Session.objects.bulk_create(rows)
    assert characters_of(browser) == []
