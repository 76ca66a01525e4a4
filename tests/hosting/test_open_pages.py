"""A page of the first release that is left open through an upgrade is loaded again."""

import pytest
from django.urls import reverse

from tests.cast import client_of, reloaded

POLL = {"HX-Trigger": "poll"}


def sent_from(page):
    return {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"}


@pytest.mark.parametrize(
    ("route", "headers", "reloads"),
    [
        ("play", POLL, True),
        ("play", POLL | {"Eda-Fragments": ""}, False),
        ("play", {}, False),
        ("journal", POLL, False),
    ],
    ids=["old", "new", "no poll", "with prose"],
)
def test_a_change_reloads_an_old_page_that_holds_no_prose(owner, bjorn, route, headers, reloads):
    page = reverse(route, args=[bjorn.pk])
    reply = client_of(owner).get(page, headers=sent_from(page) | headers)
    assert (reply.status_code, reply.has_header("HX-Refresh")) == (200, reloads)


def test_an_old_pages_tap_counts_and_reloads_it(owner, bjorn):
    page, tap = reverse("play", args=[bjorn.pk]), reverse("tap", args=[bjorn.pk])
    reply = client_of(owner).post(tap, {"once": "1", "tap": "-hp"}, headers=sent_from(page))
    assert (reply["HX-Refresh"], reloaded(bjorn).sheet.vitals.hp) == ("true", 64)
