import logging
from datetime import timedelta

import pytest
from django.core import serializers
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters.models import Action, Character, LogLine, Member, StashTransfer, Succession
from characters.operations import accounts
from characters.operations.acting import Intent
from characters.operations.parties.seats import take_seat
from eda_site import links
from eda_site.hosting.logs import SecretHidingFormatter
from eda_site.limits import Limit
from eda_site.links import new_host_link, new_sign_in_link
from eda_site.models import HostLink, Receipt, Session, SignInLink, User
from tests import cast
from tests.accounts.ways import PASSWORD, link_on, listed, own_link, sign_in, who
from tests.web.forms import open_page, send


def test_looking_creates_nothing(device):
    for route in ("home", "account", "sign_in", "sign_out", "new_link", "delete_account"):
        assert open_page(device, reverse(route)).status == 200
    assert not User.objects.exists()
    assert not Session.objects.exists()


def test_opening_a_link_names_the_account_and_only_its_button_signs_in(device, player, bjorn):
    page = open_page(device, own_link(player))
    assert "Plays Bjorn." in page.text
    assert who(device) is None
    assert "Bjorn" in listed(page.press("Sign in"))
    assert who(device) == who(player) == bjorn.owner_id


def test_another_site_cannot_press_the_button(owner):
    device = Client(enforce_csrf_checks=True)
    assert device.post(new_sign_in_link(owner)).status_code == 403
    assert who(device) is None


def test_each_showing_makes_a_new_link_and_the_older_still_work(player, owner):
    first, second = own_link(player), own_link(player)
    assert first != second
    for link in (first, second, first):
        assert who(open_page(Client(), link).press("Sign in").client) == owner.pk


def test_a_client_cannot_make_links_without_end(player, monkeypatch):
    monkeypatch.setattr(links, "LINKS_SHOWN", Limit("links", 2))
    assert [player.post(reverse("new_link")).status_code for _ in range(3)] == [200, 200, 429]
    assert SignInLink.objects.count() == 2


def test_secrets_are_not_stored_logged_cached_or_sent_on(device, owner):
    for link in (new_sign_in_link(owner), new_host_link()):
        secret = link.split("/")[-2]
        rows = serializers.serialize("json", [*SignInLink.objects.all(), *HostLink.objects.all()])
        assert len(secret) >= 32
        assert secret not in rows
        line = logging.makeLogRecord({"msg": f"Forbidden: {link}"})
        assert secret not in SecretHidingFormatter().format(line)
        response = device.get(link)
        assert response["Referrer-Policy"] == "strict-origin"
        assert "no-store" in response["Cache-Control"]


def test_revoking_ends_the_links_and_other_devices_but_never_this_one(player, owner, astrid):
    link, phone, other = own_link(player), cast.client_of(owner), cast.client_of(astrid)
    others_link, cookie = own_link(other), player.session.session_key
    page = open_page(player, reverse("account"))
    assert "2 signed in · 1 working link" in page.text
    page.press("Revoke my links")
    assert (who(player), who(phone), who(other)) == (owner.pk, None, astrid.pk)
    assert player.session.session_key == cookie
    dead = open_page(phone, link)
    assert (dead.status, phone.post(link).status_code) == (404, 404)
    assert "revoked" in dead.text
    assert phone.get(others_link).status_code == 200


def test_revoking_shuts_out_whoever_set_a_password_through_a_leaked_link(player, owner, bjorn):
    before = open_page(player, reverse("account"))
    other = open_page(Client(), own_link(player)).press("Sign in").client
    open_page(other, reverse("password")).press("Save", name="Åstrid", password=PASSWORD)

    warned = before.press("Revoke my links")
    assert "The password of Åstrid still signs in" in warned.text
    assert who(sign_in(other).client) == owner.pk

    assert "password are removed" in warned.press("Revoke my links", remove_password="on").text
    assert (who(other), who(player)) == (None, owner.pk)
    assert "do not go together" in sign_in(other).text
    assert listed(open_page(player, "/")) == ["Bjorn"]
    assert open_page(player, "/").text_of("#nudge")


def test_a_session_renews_on_use_but_only_once_a_day(player, monkeypatch):
    assert "sessionid" not in player.get("/").cookies
    later = timezone.now() + timedelta(days=300)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert player.get("/").cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    assert Session.objects.get().expire_date == later + timedelta(days=365)
    assert "sessionid" not in player.get("/").cookies


def test_a_session_that_cannot_be_renewed_still_reads(player, bjorn, monkeypatch):
    def full_disk(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    with connection.execute_wrapper(full_disk):
        assert player.get(reverse("sheet", args=[bjorn.pk])).status_code == 200
    player.get("/")
    assert Session.objects.get().expire_date == tomorrow + timedelta(days=365)


def test_a_guest_is_nudged_from_their_first_character_until_they_keep_a_link(player, owner):
    assert not open_page(player, "/").text_of("#nudge")
    sheet = reverse("sheet", args=[cast.stored(owner, cast.case("bjorn")).pk])
    shown = open_page(player, sheet).press("Show my link")
    assert open_page(player, "/").text_of("#nudge")
    shown.press("I have saved it")
    assert not open_page(player, sheet).text_of("#nudge")
    open_page(player, reverse("account")).press("Revoke my links")
    assert "has been revoked" in shown.press("I have saved it").text
    assert open_page(player, sheet).text_of("#nudge")


def test_a_gm_is_nudged_and_a_player_with_a_password_is_not(gm, party, astrid):
    assert open_page(cast.client_of(gm), "/").text_of("#nudge")
    assert not open_page(cast.client_of(astrid), "/").text_of("#nudge")


def test_a_guest_sees_their_own_link_first_and_keeps_their_characters(player, bjorn, astrid):
    page = open_page(player, new_sign_in_link(astrid))
    assert page.text_of("h1") == "Åstrid"
    assert page.text.index("Your own private link") < page.text.index("Bring my characters")
    after = page.press("Sign in")
    assert (who(player), listed(after)) == (astrid.pk, ["Maren"])
    assert "Bjorn" in listed(open_page(player, link_on(page)).press("Sign in"))


def test_changing_accounts_clears_what_the_browser_kept(player, astrid):
    response = player.post(*open_page(player, new_sign_in_link(astrid)).form("Sign in"))
    assert "storage" in response["Clear-Site-Data"]


def test_ones_own_link_changes_nothing(player, owner, bjorn):
    page = open_page(player, own_link(player))
    assert "already" in page.text
    assert "Bjorn" in listed(page.press("Sign in", bring="on"))
    assert who(player) == owner.pk


def test_a_page_opened_before_the_first_character_does_not_strand_it(player, owner, astrid):
    early = open_page(player, new_sign_in_link(astrid))
    cast.stored(owner, cast.case("bjorn"))
    again = early.press("Sign in")
    assert (again.status, who(player)) == (422, owner.pk)
    assert link_on(again)
    again.press("Sign in")
    assert who(player) == astrid.pk


def test_characters_and_seats_come_along_and_the_guests_links_end(player, bjorn, party, astrid):
    Character.objects.filter(pk=bjorn.pk).update(binned_at=timezone.now())
    page = open_page(player, new_sign_in_link(astrid))
    form = page.form("Sign in", bring="on")
    send(player, *form)
    send(player, *form)
    assert sorted(astrid.characters.values_list("name", flat=True)) == ["Bjorn", "Maren"]
    assert astrid.seats.get().party == party
    assert set(Action.objects.filter(character=bjorn).values_list("author")) == {(astrid.pk,)}
    assert Client().get(link_on(page)).status_code == 404


def test_a_party_comes_along_to_one_who_already_plays_in_it(gm, party, astrid):
    take_seat(party, Intent(astrid), "Astrid")
    open_page(cast.client_of(gm), new_sign_in_link(astrid)).press("Sign in", bring="on")
    assert Member.objects.get(party=party, is_gm=True).user == astrid


def test_nothing_is_taken_from_an_account_with_a_password(astrid, stranger):
    open_page(cast.client_of(astrid), new_sign_in_link(stranger)).press("Sign in", bring="on")
    assert (astrid.characters.count(), stranger.characters.count()) == (1, 0)


def test_too_many_to_bring_leaves_everything_as_it_was(player, bjorn, astrid, monkeypatch):
    monkeypatch.setattr(accounts, "MOST_CHARACTERS", 1)
    page = open_page(player, new_sign_in_link(astrid)).press("Sign in", bring="on")
    assert (page.status, who(player)) == (422, bjorn.owner_id)
    assert astrid.characters.count() == 1


def test_bringing_along_knows_all_that_a_user_can_own():
    """The guest is deleted afterwards, so `bring_along` must move whatever is added here."""
    known = {Action, Character, LogLine, Member, Receipt, Session, SignInLink, StashTransfer}
    known.add(Succession)
    assert {relation.related_model for relation in User._meta.related_objects} == known


@pytest.mark.parametrize("kept", [False, True])
def test_signing_out_shows_a_guest_their_way_back(player, bjorn, kept):
    User.objects.update(kept_link=kept)
    page = open_page(player, reverse("sign_out"))
    assert ("You have kept no link" in page.text) != kept
    response = player.post(*page.form("Sign out"))
    assert response["Clear-Site-Data"] == '"storage"'
    assert who(player) is None
    assert "Bjorn" in listed(open_page(player, link_on(page)).press("Sign in"))


def test_a_device_signed_out_from_elsewhere_is_cleared_at_its_next_poll(player, bjorn):
    poll = reverse("play_poll", args=[bjorn.pk])
    assert "Clear-Site-Data" not in player.get(poll)
    Session.objects.all().delete()
    assert player.get(poll)["Clear-Site-Data"] == '"storage"'
    assert "Clear-Site-Data" not in player.get(poll)


def test_a_guest_cannot_sign_out_without_the_warning(player, bjorn):
    assert "You have kept no link" in send(player, reverse("sign_out"), {}).text
    assert who(player) == bjorn.owner_id
