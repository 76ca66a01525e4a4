"""Walks every route, by GET and by POST, as each of a cast. `routes.py` says who may come in."""

import re

import pytest

from characters.models import Party
from tests.web.routes import EVERYONE, ROUTES
from tests.web.walking import NOT_FOUND, address_of, ask, line_of, patterns
from tests.web.world import JOURNAL, NOTES, SECRET


def complaints(world, name, route, who):
    allowed = line_of(name)[0]
    statuses, text, wrote = ask(world.clients[who], address_of(world, name, route))
    if who not in allowed and (statuses != {NOT_FOUND} or wrote):
        yield f"{name} is not closed: {statuses}"
    if who in allowed and (statuses == {NOT_FOUND} or max(statuses) >= 500):
        yield f"{name} does not open: {statuses}"
    if who != "owner" and JOURNAL in text:
        yield f"{name} shows the journal"
    if who != "gm" and NOTES in text:
        yield f"{name} shows the GM's notes"
    if who != "gm" and SECRET in text:
        yield f"{name} shows what is secret on the table"
    if who != "gm" and name != "invite" and world.values["invite_secret"] in text:
        yield f"{name} shows the invite link"


def test_every_route_has_a_line_that_says_who_may_reach_it():
    assert sorted(name for name, _ in patterns()) == sorted(ROUTES)


@pytest.mark.parametrize("who", sorted(EVERYONE))
@pytest.mark.slow
def test_each_route_opens_to_those_it_is_for_and_is_not_there_for_others(world, who):
    known = [(name, route) for name, route in patterns() if name in ROUTES]
    assert [found for pair in known for found in complaints(world, *pair, who)] == []


def test_a_player_reads_the_house_rules_and_cannot_send_them(party, player):
    assert player.post(f"/parties/{party.pk}/house-rules/", {"once": "1"}).status_code == NOT_FOUND


def test_a_gm_cannot_reach_anothers_character_or_member_through_their_own_party(world):
    theirs = Party.objects.get(name="Another party").pk
    world.values["party_id"] = theirs
    reaching = [
        route.replace("<slug:", "{").replace(">", "}").format(**world.values)
        for _, route in patterns()
        if re.fullmatch(r"parties/<slug:party_id>/\w+/<slug:(character|member)_id>/[^<]*", route)
    ]
    assert len(reaching) >= 10
    for address in reaching:
        assert ask(world.clients["other gm"], f"/{address}")[0] == {NOT_FOUND}, address
