"""What a request says apart from its fields: its address and its headers."""

import re

import pytest

from tests.hostile.asking import taken_back, twin_of
from tests.hostile.exploring import NOWHERE, kind_of, visitor_for
from tests.hostile.values import ELSEWHERE, faults_of
from tests.web.walking import WRONG_METHOD, address_of, patterns

pytestmark = pytest.mark.slow

PARTS = ("%00", "%3Cx9%20y9%3E%FF", "9" * 3000)


def spoiled_addresses(world):
    """Of each view, with a hostile value as its last parameter, if its route lets that in."""
    found = {}
    for name, route in patterns():
        for last in list(re.finditer(r"<[\w:]+>", route))[-1:]:
            for part in PARTS:
                address = address_of(
                    world, name, route[: last.start()] + part + route[last.end() :]
                )
                if kind_of(address) != NOWHERE:
                    found[kind_of(address), part] = visitor_for(name, route), address
    return found.values()


@pytest.mark.usefixtures("doors")
def test_no_part_of_an_address_breaks_a_page_or_gets_out(world):
    faults = []
    for who, address in spoiled_addresses(world):
        with taken_back():
            client = twin_of(world.clients[who])
            if (answer := client.get(address)).status_code == WRONG_METHOD:
                answer = client.post(address, {"once": "1"})
        faults += (f"{address[:80]}: {fault}" for fault in faults_of(answer))
    assert faults == []


@pytest.mark.parametrize(
    "shown",
    ["http://[", "", f"http://testserver{ELSEWHERE}", "http://testserver/\\elsewhere.example"],
)
def test_the_page_that_htmx_says_it_is_on_is_not_believed(player, bjorn, shown):
    player.raise_request_exception = False
    headers = {"HX-Request": "true", "HX-Current-URL": shown}
    refused = player.post(f"/characters/{bjorn.pk}/retire/", headers=headers)
    assert list(faults_of(refused)) == []


def test_text_in_another_charset_is_refused(client, book):
    answer = client.get("/rules/search/?q=%2B2AA-", CONTENT_TYPE="text/plain; charset=utf-7")
    assert answer.status_code == 400
    assert (
        client.get("/rules/search/?q=a", CONTENT_TYPE="text/plain; charset=UTF8").status_code == 200
    )
