"""What holds for every kind of change to a history."""

import pytest
from django.test import Client

from characters.engine.entries import Learn
from characters.operations.acting import Intent
from characters.operations.goals import add_goal
from characters.views.proposals import PROPOSALS
from tests.web.forms import send

pytestmark = pytest.mark.slow

GOOD = {
    "award": {"xp": 3},
    "learn": {"talent": "berserk"},
    "choose": {"talent": "bird-man", "choice": "Owl"},
    "unlock": {"skill": "stealth"},
    "train": {"skill": "athletics"},
    "raise": {"attribute": "str"},
    "fumble": {"skill": "stealth"},
    "night": {"xp": 3, "hp": 50},
    "route": {},
    "way": {"way": "learn:berserk,train:athletics:2,buy:sling"},
    "coin": {"amount": "3"},
    "buy": {"item": "sling"},
    "gain": {"item": "sling"},
    "sell": {"item": "rations-1-day", "copper": "1"},
    "use": {"item": "rations-1-day"},
    "drop": {"item": "rations-1-day"},
    "custom": {"name": "Fang"},
    "undo": {"entry": 1},
    "rechoose": {"lineage": "e"},
}
ODD = ["", "\0", "-1", "9" * 5000, "<b>\u202e"]


@pytest.fixture(params=PROPOSALS)
def form(request, tab):
    """The address and the values of a form that would be accepted."""
    tab.has(Learn(talent="bird-man"), xp=50)
    add_goal(tab.character, Intent(tab.character.owner), "durable")
    page = tab.propose(request.param, **GOOD[request.param])
    return page.form(page.text_of("#decision .primary"))


def test_sent_twice_it_acts_once(tab, form):
    before = tab.build.entries
    send(tab.client, *form)
    once = tab.build.entries, tab.sheet
    assert "It counted once" in send(tab.client, *form).text
    assert before != once[0]
    assert (tab.build.entries, tab.sheet) == once


def test_without_its_tokens_it_changes_nothing(tab, form):
    (address, values), before = form, tab.build.entries
    assert "incomplete" in send(tab.client, address, values | {"once": ""}).text
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(tab.character.owner)
    assert strict.post(address, values).status_code == 403
    assert tab.build.entries == before


def test_an_odd_value_in_any_field_is_judged_and_leaves_a_legal_character(tab, form):
    address, values = form
    for name in sorted(values.keys() - {"csrfmiddlewaretoken", "once"}):
        for odd in ODD:
            assert tab.client.post(address, values | {name: odd}).status_code in (302, 422)
    for odd in ODD:
        assert tab.client.get(address, dict.fromkeys(values, odd[:500])).status_code == 200
    assert tab.sheet.faults == []
    assert tab.open("history").status == 200


def test_a_draft_takes_none(tab, draft):
    address, values = tab.propose("award", xp=3).form("Record")
    page = send(draft.client, address.replace(tab.character.pk, draft.character.pk), values)
    assert (page.path.endswith("/review/"), draft.build.xp) == (True, 0)


def test_an_unknown_kind_is_not_found(tab):
    assert tab.propose("grant").status == 404
