"""A page that replies have patched is the page that a fresh visit gets."""

import re
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from django.template import RequestContext, Template, VariableDoesNotExist
from django.urls import reverse
from django.utils import timezone

from characters.engine.entries import Award
from characters.engine.table import clocks, enemies, rounds
from characters.engine.table.scene import Clock
from characters.models import LogLine
from characters.operations.acting import Intent
from characters.operations.homebrew import take_in
from characters.operations.parties.seats import rename_seat, set_gm
from characters.queries.play_log import FRESH_FOR
from rules import models
from rules.homebrew import Homebrew, Pack
from tests.cast import BOOK, client_of
from tests.parties.table import newcomer, write
from tests.table.running import Gm, rolls
from tests.web.forms import open_page, values_of
from tests.web.fragments import HeldPage

pytestmark = pytest.mark.slow

# These differ from one rendering to the next.
INCIDENTAL = re.compile(
    r'<!--.*?-->|name="(?:csrfmiddlewaretoken|once)" value="\w+"|<time data-made.*'
)


class Device:
    def __init__(self, user, route, about):
        self.client, self.page = client_of(user), HeldPage(reverse(route, args=[about.pk]))
        self.refresh()

    def refresh(self):
        """Return the reply that brings the page up to date."""
        reply = self.client.get(self.page.address, headers=self.page.headers)
        assert reply.status_code == 200
        self.page.patch(reply.text)
        return reply.text

    def check(self):
        self.refresh()
        fresh = self.client.get(self.page.address).text
        assert INCIDENTAL.sub("", self.page.html).split() == INCIDENTAL.sub("", fresh).split()

    def press_anything(self, dice):
        html = open_page(self.client, self.page.address).html
        button = dice.choice(html.select("main form button, main button[form]"))
        form = html.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        values = values_of(form) | {button.get("name", "pressed"): button.get("value", "")}
        reply = self.client.post(form["action"], values, headers=self.page.headers)
        if reply.get("Content-Location") == self.page.address:
            self.page.patch(reply.text)


def tap(character, button):
    client, lines = client_of(character.owner), LogLine.objects.count()
    client.post(f"/characters/{character.pk}/play/tap/", {"tap": button, "once": f"key{lines}"})
    assert LogLine.objects.count() == lines + 1


@pytest.fixture
def maren(party):
    return newcomer(party)


@pytest.fixture
def devices(party, gm, owner, bjorn, maren):
    return [
        Device(owner, "play", bjorn),
        Device(gm, "party_table", party),
        Device(gm, "play", bjorn),
        Device(gm, "party", party),
        Device(maren.owner, "party", party),
        Device(maren.owner, "party_table", party),
        Device(owner, "sheet", bjorn),
        Device(owner, "offline_sheet", bjorn),
    ]


def test_patched_pages_equal_fresh_ones_through_an_evening(devices, party, gm, bjorn, maren):
    greta, dice = Gm(party, gm), Random(1)
    seat = party.members.get(user=maren.owner).pk
    heritage = replace(BOOK.heritages[bjorn.eda.choices["heritage"]], name="Hill folk")
    homebrew = Pack(homebrew=Homebrew(heritages=(heritage,)))
    events = [
        lambda: tap(maren, "-hp"),
        lambda: greta.undo(LogLine.objects.latest("pk")),
        lambda: tap(bjorn, "+condition:exhaustion"),
        lambda: greta.undo(LogLine.objects.latest("pk")),
        lambda: tap(bjorn, "-hp"),
        lambda: write(bjorn, Award(xp=3)),
        lambda: rename_seat(party, Intent(bjorn.owner), "Olaf the Tall"),
        lambda: rolls(maren, "skill:athletics", 12),
        lambda: greta.wolves(2),
        lambda: greta.call(clocks.add, Clock(name="Dawn", segments=4)),
        lambda: greta.call(clocks.add, Clock(name="Dusk", segments=4, secret=False)),
        lambda: greta.call(rounds.start),
        lambda: greta.call(rounds.place, bjorn.pk, "vanguard"),
        lambda: rolls(bjorn, "initiative", 11),
        lambda: greta.undo(
            greta.call(enemies.attack, 1, enemies.AttackOptions(at=bjorn.pk, dice=20), None)
        ),
        lambda: take_in(party, Intent(gm), homebrew, replacing=True),
        lambda: set_gm(party, Intent(gm), seat, is_gm=True),
        lambda: set_gm(party, Intent(gm), seat, is_gm=False),
        lambda: newcomer(party, "bjorn"),
    ]
    player, table = (partial(device.press_anything, dice) for device in devices[:2])
    for step in player, player, *events, *[table, player] * 3:
        step()
        for device in devices:
            device.check()
    assert "Hill folk" in devices[3].page.html


def test_a_held_dock_stops_marking_a_line_as_fresh(owner, bjorn):
    rolls(bjorn, "skill:athletics", 12)
    write(bjorn, Award(xp=1))
    device = Device(owner, "play", bjorn)
    assert "latest fresh" in device.page.html
    LogLine.objects.update(at=timezone.now() - FRESH_FOR)
    device.refresh()
    assert "latest fresh" not in device.page.html


def test_a_corrected_book_reaches_open_pages(devices):
    models.Condition.objects.filter(slug="prone").update(name="Flat")
    models.Heritage.objects.update(name="Hill folk")
    models.Pack.objects.update(revision="corrected")
    for device in devices:
        device.check()
    assert ">Flat<" in devices[0].page.html


def test_another_players_roll_sends_little_but_that_roll(devices, maren, monkeypatch):
    rolls(maren, "skill:athletics", 12)
    # The Play tab has no need to work out its own rolls again.
    monkeypatch.delattr("characters.engine.play.board.rollables")
    for device in devices:
        reply = device.refresh()
        assert len(reply.split()) < len(device.page.html.split()) / 3


@pytest.mark.parametrize(
    ("path", "spared"),
    [
        ("/parties/{party}/", {"party/trained.html", "party/tabs.html"}),
        ("/characters/{character}/play/", {"play/kit.html", "play/health.html"}),
    ],
)
def test_anothers_wound_renders_little(party, player, bjorn, path, spared):
    maren, path = newcomer(party), path.format(party=party.pk, character=bjorn.pk)
    whole = player.get(path)
    page = HeldPage(path, whole.text)
    tap(maren, "-hp")
    reply = player.get(path, headers=page.headers)
    assert spared <= {t.name for t in whole.templates} - {t.name for t in reply.templates}
    assert len(reply.content) < len(whole.content) / 3


def render(source, request, **context):
    return Template(source).render(RequestContext(request, context))


def test_a_held_fragment_is_not_rendered_unless_its_key_or_its_reader_has_changed(rf, owner, gm):
    source, renderings = '{% fragment "f" key %}{{ count }}{% endfragment %}', []

    def shown(user, key, page):
        request = rf.get("/", headers=page.headers)
        request.user = user
        return page.patch(render(source, request, key=key, count=lambda: renderings.append(key)))

    page = HeldPage("/")
    for user, key in (owner, "a"), (owner, "a"), (owner, "b"), (gm, "b"):
        shown(user, key, page)
    assert renderings == ["a", "b", "b"]


@pytest.mark.parametrize(("key", "error"), [("row", TypeError), ("typo", VariableDoesNotExist)])
def test_a_key_that_would_never_change_is_refused(rf, bjorn, key, error):
    with pytest.raises(error):
        render(f'{{% fragment "f" {key} %}}{{% endfragment %}}', rf.get("/"), row=bjorn)
