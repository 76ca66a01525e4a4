"""Walks every route that names a character, so a new one is covered as it is added."""

import re

import pytest
from django.test import Client

from characters.models import Action
from tests.cast import client_of
from tests.web.walking import patterns

pytestmark = pytest.mark.slow

# Values that exist, so that nothing but the owner check can give the 404.
REAL = {"kind": "award", "key": "initiative", "pool": "hp", "possession_id": "hand-axe"}


def addresses(character):
    values = REAL | {"character_id": character.pk}
    return [
        "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda name: values.get(name[1], "1"), route)
        for _, route in patterns()
        if route.startswith("characters/<slug:character_id>/")
    ]


def test_to_a_stranger_and_a_visitor_no_route_of_a_character_exists(tab, draft, stranger):
    actions = Action.objects.count()
    walked = [*addresses(tab.character), *addresses(draft.character)]
    assert len(walked) > 40
    for client in (client_of(stranger), Client()):
        for address in walked:
            answers = {client.get(address), client.post(address, {"once": "x", "xp": 5})}
            statuses = {answer.status_code for answer in answers}
            assert statuses - {405} == {404}, address
    assert Action.objects.count() == actions


def test_the_front_page_lists_only_ones_own(tab, stranger):
    assert tab.character.pk in tab.client.get("/").text
    assert tab.character.pk not in client_of(stranger).get("/").text
