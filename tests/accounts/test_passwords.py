from datetime import timedelta
from logging import makeLogRecord

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from eda_site import passwords
from eda_site.hosting.logs import SecretHidingFormatter
from eda_site.limits import Limit
from tests import cast
from tests.accounts.ways import PASSWORD, link_on, listed, own_link, sign_in, who
from tests.web.forms import open_page


def save(client, **typed):
    return open_page(client, reverse("password")).press("Save", **typed)


def test_a_guest_adds_a_name_and_keeps_their_links_and_devices(player, owner, bjorn, device):
    link, phone = own_link(player), cast.client_of(owner)
    save(player, name="Olaf", password=PASSWORD)
    assert "Bjorn" in listed(sign_in(device, "Olaf"))
    assert "Bjorn" in listed(open_page(phone, "/"))
    assert Client().get(link).status_code == 200


@pytest.mark.parametrize("typed", ["åSTRID ", "A\u030astrid"])
def test_a_name_is_the_same_however_a_keyboard_writes_it(device, astrid, player, typed):
    sign_in(device, typed)
    assert who(device) == astrid.pk
    assert "has that name already" in save(player, name=typed, password=PASSWORD).text


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("Olaf", "short", "too short"),
        ("Olaf", "password1", "too common"),
        ("Olaf", "", "required"),
        ("GUEST", PASSWORD, "Choose another"),
        ("Ol\u200baf", PASSWORD, "cannot be seen"),
        ("Ol\0af", PASSWORD, "Null"),
        ("O" * 41, PASSWORD, "at most 40"),
    ],
)
def test_a_bad_name_or_password_is_explained(player, owner, name, password, complaint):
    page = save(player, name=name, password=password)
    owner.refresh_from_db()
    assert (page.status, owner.is_guest) == (422, True)
    assert complaint in page.text
    assert PASSWORD not in str(page.html)


def test_a_new_password_signs_out_the_other_devices_and_a_new_name_does_not(astrid, device):
    here, phone = cast.client_of(astrid), cast.client_of(astrid)
    save(here, name="Asta")
    assert who(phone) == astrid.pk
    save(here, password="a colder spring")
    assert (who(here), who(phone)) == (astrid.pk, None)
    assert "Maren" in listed(open_page(here, "/"))
    assert sign_in(device, "Asta").status == 422
    assert "Maren" in listed(sign_in(device, "Asta", "a colder spring"))


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(device, astrid):
    answers = {sign_in(device, "Nobody").text, sign_in(device, password="wrong").text}
    assert len(answers) == 1
    assert "do not go together" in answers.pop()


def test_signing_in_offers_a_guest_the_same_care_as_a_link(player, bjorn, astrid):
    assert link_on(open_page(player, reverse("sign_in")))
    sign_in(player, password="wrong", bring="on")
    assert astrid.characters.count() == 1
    assert "Bjorn" in listed(sign_in(player, bring="on"))
    assert astrid.characters.count() == 2


def test_guessing_is_stopped_for_a_while_and_locks_nobody_else_out(device, astrid, monkeypatch):
    assert {sign_in(Client(), password=f"guess {n}").status for n in range(10)} == {422}
    refused = sign_in(device, "ÅSTRID")
    assert (refused.status, who(device)) == (429, None)
    assert "Try again in 15 minutes" in refused.text
    assert "Maren" in listed(sign_in(Client(REMOTE_ADDR="192.0.2.9")))
    later = timezone.now() + timedelta(minutes=16)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "Maren" in listed(sign_in(device))


def test_many_clients_share_one_limit_for_a_name(astrid, monkeypatch):
    monkeypatch.setattr(passwords, "TRIES_AT_NAME", Limit("tries", 2))
    clients = [Client(REMOTE_ADDR=f"192.0.2.{n}") for n in range(3)]
    assert [sign_in(client, password="no").status for client in clients] == [422, 422, 429]


def test_one_client_has_one_limit_for_all_names(device, monkeypatch):
    monkeypatch.setattr(passwords, "TRIES_BY_CLIENT", Limit("tries", 2))
    assert [sign_in(device, name).status for name in "abc"] == [422, 422, 429]


def test_signing_in_from_an_invite_returns_to_it_even_after_a_slip(device, astrid, party):
    invite = f"/invite/{party.invite}/"
    page = open_page(device, invite).follow("Sign in")
    address, _ = page.form("Sign in")
    assert party.invite not in SecretHidingFormatter().format(makeLogRecord({"msg": address}))
    assert page.response["Referrer-Policy"] == "strict-origin"
    page = page.press("Sign in", name="Åstrid", password="wrong")
    assert page.press("Sign in", name="Åstrid", password=PASSWORD).path == invite
    assert who(device) == astrid.pk


@pytest.mark.parametrize(
    "path", ["https://x.invalid/", "//x.invalid", "/\\x.invalid", "home", "/\n"]
)
def test_signing_in_leads_to_no_other_site(device, astrid, path):
    page = open_page(device, reverse("sign_in"), next=path)
    assert device.post(*page.form("Sign in", name="Åstrid", password=PASSWORD)).url == "/"
