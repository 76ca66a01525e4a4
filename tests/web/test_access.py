"""Walks every route, by GET and by POST, as each of a cast. `routes.py` says who may come in."""

import re
from copy import deepcopy
from datetime import date
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from characters.engine.entries import Award
from characters.engine.journal import Jotting
from characters.engine.table import clocks, enemies, rounds
from characters.engine.table.scene import Clock, Figures
from characters.models import Action, Party, Portrait, ShareLink
from characters.operations.acting import Intent
from characters.operations.homebrew import take_in
from characters.operations.journal import add_jotting
from characters.operations.parties.awards import award
from characters.operations.parties.founding import found_party
from characters.operations.parties.joining import share_journal
from characters.operations.parties.judging import edit_note
from characters.operations.portraits import set_portrait
from characters.operations.sharing import share
from characters.operations.table import make_call
from characters.operations.uploads import hold_upload
from characters.views.keeping.waiting import SENT
from eda_site.links import new_sign_in_link
from tests import cast
from tests.files.samples import file_of, picture
from tests.homebrew.brews import FEN
from tests.marrow.cast import wren
from tests.parties.table import bring, newcomer
from tests.web.routes import EVERYONE, ROUTES

JOURNAL, NOTES = "I fear the sea", "Bjorn is the traitor"
SECRET = "The thing in the well"
NOT_FOUND, WRONG_METHOD = 404, 405


def patterns(found=None, prefix=""):
    for each in get_resolver().url_patterns if found is None else found:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from patterns(each.url_patterns, route)
        else:
            yield each.name or route, route


def with_upload(client):
    upload, session = hold_upload("bjorn.json", file_of()), client.session
    session[SENT] = [str(upload.pk)]
    session.save()
    return upload.pk


def secrets_on_the_table(party, gm, bjorn):
    lurker = Figures(name=SECRET, max_hp=9, defense=1, attack=50, damage=4, notes=SECRET)
    bite = enemies.Onslaught(at=bjorn.pk, dice=20)
    for decide in (
        lambda table: enemies.add(table, lurker, 1, secret=True, keep=True),
        lambda table: clocks.add(table, Clock(name=SECRET, segments=4, secret=True)),
        lambda table: clocks.add(table, Clock(name="Linked to it", segments=4, after=3)),
        rounds.start,
        lambda table: enemies.attack(table, 1, bite, None),
    ):
        line = make_call(party, Intent(gm), decide)
    return {"piece_id": 1, "kept_id": 2, "clock_id": 3, "line_id": line.pk}


@pytest.fixture
def world(party, gm, owner, stranger, bjorn):
    """Everything that a route can name exists, so that only access can be the cause of a 404."""
    maren, other_gm = newcomer(party), cast.guest()
    newcomer(found_party(Intent(other_gm), "Another party", "Another GM"))
    share_journal(maren, Intent(maren.owner), shared=True)
    set_portrait(bjorn, Intent(owner), picture())
    share(bjorn, Intent(owner))
    take_in(party, Intent(gm), FEN, replacing=False)
    for about in (None, bjorn):
        edit_note(party, about, Intent(gm), "", NOTES)
    users = {"owner": owner, "fellow": maren.owner, "gm": gm, "other gm": other_gm}
    clients = {who: cast.client_of(user) for who, user in (users | {"stranger": stranger}).items()}
    jotting = Jotting(date=date(2031, 1, 1), text=JOURNAL)
    values = {
        **secrets_on_the_table(party, gm, bjorn),
        "award_key": award(party, Intent(gm), [bjorn.pk], [Award(xp=5)]).key,
        "character_id": bjorn.pk,
        "entry_id": add_jotting(bjorn, Intent(owner), jotting).pk,
        "fellows_character_id": maren.pk,
        "gms_upload_id": with_upload(clients["gm"]),
        "heritage": "warden",
        "invite_secret": party.invite,
        "key": "initiative",
        "kind": "award",
        "link_secret": new_sign_in_link(cast.guest()).split("/")[2],
        "marrow_id": bring(found_party(Intent(gm), "Bones", "Greta", "marrow"), wren(owner)).pk,
        "member_id": party.members.get(user=maren.owner).pk,
        "party_id": party.pk,
        "pool": "hp",
        "possession_id": "hand-axe",
        "revision": Portrait.objects.get().revision,
        "secret": "not-a-secret",
        "share_secret": ShareLink.objects.get().secret,
        "slug": "durable",
        "upload_id": with_upload(clients["owner"]),
        "user_id": owner.pk,
    }
    return SimpleNamespace(clients=clients | {"visitor": Client()}, values=values)


def traces():
    return Action.objects.count(), list(Party.objects.order_by("pk").values())


def ask(client, address):
    """The statuses and text that come back, and whether anything was written. It is taken back."""
    statuses, text, wrote = set(), "", False
    for method in ("get", "post"):
        visitor = Client(raise_request_exception=False)
        visitor.cookies = deepcopy(client.cookies)
        with transaction.atomic():
            before = traces()
            response = getattr(visitor, method)(address, {"once": "1"} if method == "post" else {})
            text += response.getvalue().decode(errors="replace")
            wrote |= traces() != before
            transaction.set_rollback(True)
        statuses.add(response.status_code)
    return statuses - {WRONG_METHOD}, text, wrote


def line_of(name):
    return ROUTES[name] if isinstance(ROUTES[name], tuple) else (ROUTES[name], {})


def address_of(world, name, route):
    own = line_of(name)[1]
    values = world.values | {key: value.format(**world.values) for key, value in own.items()}
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values[found[1]]), route)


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
