"""Requests that arrive together, each on a database connection of its own."""

from functools import partial

import pytest
from django.test import Client
from django.urls import reverse

from characters.models import Character
from characters.operations.accounts import bring_along
from tests import cast
from tests.racing import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def together(work, items):
    return at_once(*(partial(work, item) for item in items))


def test_passwords_tried_together_are_all_counted(astrid):
    def guess(password):
        return Client().post(reverse("sign_in"), {"name": "Åstrid", "password": password})

    statuses = [response.status_code for response in together(guess, "abcdefghijkl")]
    assert sorted(statuses) == [422] * 10 + [429] * 2


def test_a_guest_brought_to_two_accounts_goes_whole_to_one(owner, party, astrid, stranger):
    second = cast.stored(owner, cast.case("ysolde"))
    together(lambda account: bring_along(owner, account), [astrid, stranger])
    heir = Character.objects.get(pk=second.pk).owner
    assert heir in (astrid, stranger)
    assert party.characters.get().owner == party.members.get(is_gm=False).user == heir
