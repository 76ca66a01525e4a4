"""Requests that arrive together, each on a database connection of its own."""

from functools import partial

import pytest
from django.http import Http404
from django.test import Client
from django.urls import reverse

from characters.models import Character
from characters.operations.accounts import merge_accounts
from characters.operations.acting import Intent, SignedOut, acting_on
from characters.operations.parties.seats import take_seat
from eda_site.links import new_sign_in_link
from tests import cast
from tests.racing import at_once

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def together(work, items):
    return at_once(*(partial(work, item) for item in items))


def test_passwords_tried_together_are_all_counted(astrid):
    def guess(password):
        return Client().post(reverse("sign_in"), {"name": "Åstrid", "password": password})

    statuses = [response.status_code for response in together(guess, "abcdefghijkl")]
    assert sorted(statuses) == [422] * 10 + [429] * 2


def test_a_guest_brought_to_two_accounts_goes_whole_to_one(owner, party, astrid, stranger):
    second = cast.stored(owner, cast.case("ysolde"))
    together(lambda account: merge_accounts(owner, account), [astrid, stranger])
    heir = Character.objects.get(pk=second.pk).owner
    assert heir in (astrid, stranger)
    assert party.characters.get().owner == party.members.get(is_gm=False).user == heir


def test_what_a_guest_began_before_joining_an_account_is_refused(owner, bjorn, party, astrid):
    merge_accounts(owner, astrid)
    with pytest.raises(SignedOut), acting_on(bjorn, Intent(owner)):
        pass
    with pytest.raises(SignedOut):
        take_seat(party, Intent(owner), "Olaf")
    with pytest.raises(Http404):
        new_sign_in_link(owner)


def test_a_write_beside_the_joining_of_accounts_lands_or_is_refused(astrid):
    for _ in range(8):
        guest = cast.guest()
        character, tab = cast.stored(guest, cast.case("bjorn")), cast.client_of(guest)
        award = partial(tab.post, f"/characters/{character.pk}/do/award/", {"once": "a", "xp": 1})
        response, _ = at_once(award, partial(merge_accounts, guest, astrid))
        assert response.status_code in {302, 404, 422}
        assert set(character.actions.values_list("author")) == {(astrid.pk,)}
