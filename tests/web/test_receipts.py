"""A POST that the outbox sends again is answered as it was, and does nothing more."""

from datetime import timedelta

import pytest
from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters.models import Character
from eda_site.links import new_sign_in_link
from eda_site.models import Receipt, User
from tests import cast
from tests.accounts.ways import who
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


def post(client, address, key, user="", **values):
    return client.post(address, values, headers={"Idempotency-Key": key, "Eda-User": str(user)})


def said(response):
    return [str(message) for message in get_messages(response.wsgi_request)]


def hp(character):
    return cast.reloaded(character).sheet.vitals.hp


@pytest.fixture
def tap(bjorn):
    return reverse("tap", args=[bjorn.pk])


@pytest.mark.parametrize("has_receipt", [True, False])
def test_each_key_counts_once_and_a_repeat_says_nothing(player, bjorn, tap, has_receipt):
    for key in ("one", "two", "one", "two"):
        response = post(player, tap, key, tap="-hp")
        assert (response.status_code, said(response)) == (302, [])
        if not has_receipt:
            Receipt.objects.all().delete()
    assert hp(bjorn) == 63


def test_what_was_refused_stays_refused_when_a_slow_copy_arrives(owner, bjorn, tap):
    def answer(key, name):
        return said(post(cast.client_of(owner), tap, key, tap=name))

    assert answer("one", "+hp") == ["HP: already at its most."]
    assert answer("two", "-hp") == []
    assert answer("one", "+hp") == ["HP: already at its most."]
    assert hp(bjorn) == 64


def test_a_refusal_is_shown_once(player, tap):
    page = player.get(post(player, tap, "one", tap="+hp", back="/").url)
    assert page.text.count("already at its most") == 1


def test_a_slow_copy_does_not_undo_a_later_change_that_has_no_key_of_its_own(gm, party):
    runner, address = cast.client_of(gm), reverse("party_rename", args=[party.pk])
    for key, name in (("one", "Crows"), ("two", "Ravens"), ("one", "Crows")):
        assert post(runner, address, key, name=name).status_code == 302
    party.refresh_from_db()
    assert party.name == "Ravens"


def test_a_repeat_succeeds_though_its_subject_is_gone(player, bjorn):
    post(player, reverse("move_to_bin", args=[bjorn.pk]), "one")
    address = reverse("delete_for_good", args=[bjorn.pk])
    first, second = (post(player, address, "two") for _ in range(2))
    assert not Character.objects.exists()
    assert (second.status_code, second.url) == (302, first.url)


def test_a_tap_is_not_taken_from_another_user(gm, party, owner, bjorn, tap):
    for client in (cast.client_of(gm), Client()):
        assert post(client, tap, "one", user=owner.pk, tap="-hp").status_code == 409
    assert hp(bjorn) == 65


def test_another_users_key_gives_no_answer_and_no_way_in(player, stranger, tap):
    post(player, tap, "one", tap="-hp")
    for client in (cast.client_of(stranger), Client()):
        assert post(client, tap, "one", tap="-hp").status_code == 404


def test_a_first_save_whose_reply_was_lost_makes_one_guest(db, book):
    first = post(Client(), reverse("new"), "one", lineage="a")
    again = post(visitor := Client(), reverse("new"), "one", lineage="a")
    assert (again.url, User.objects.count()) == (first.url, 1)
    assert visitor.get(again.url).status_code == 200


def test_a_first_saves_key_soon_stops_signing_in(db, book):
    first = post(Client(), reverse("new"), "one", lineage="a")
    Receipt.objects.update(created_at=timezone.now() - timedelta(hours=2))
    post(visitor := Client(), reverse("new"), "one", lineage="a")
    assert visitor.get(first.url).status_code == 404


def test_a_key_does_not_outlast_the_revoked_link_that_it_signed_in_with(player, owner):
    link = new_sign_in_link(owner)
    assert post(Client(), link, "one").status_code == 302
    open_page(player, reverse("account")).press("Revoke my links")
    post(holder := Client(), link, "one")
    assert who(holder) is None


def test_a_first_saves_key_does_not_outlast_signing_out(db, book):
    post(guest := Client(), reverse("new"), "one", lineage="a")
    first = who(guest)
    guest.logout()
    post(visitor := Client(), reverse("new"), "one", lineage="a")
    assert who(visitor) != first


def test_old_receipts_are_deleted(player, tap):
    post(player, tap, "one", tap="-hp")
    Receipt.objects.update(created_at=timezone.now() - timedelta(days=8))
    post(player, tap, "two", tap="-hp")
    assert Receipt.objects.count() == 1
