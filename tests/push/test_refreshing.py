"""A page that is told of a change is sent little, and still ends as a fresh one would be."""

import re

import pytest

from characters.engine.entries import Award
from characters.engine.table import clocks, rounds
from characters.engine.table.scene import Clock
from characters.models import LogLine
from characters.operations.acting import Intent
from characters.operations.parties.seats import rename_seat
from tests import cast
from tests.parties.table import newcomer, write
from tests.table.running import Gm
from tests.web.fragments import HeldPage

pytestmark = pytest.mark.slow


def tap(character, button):
    client, lines = cast.client_of(character.owner), LogLine.objects.count()
    client.post(f"/characters/{character.pk}/play/tap/", {"tap": button, "once": f"key{lines}"})
    assert LogLine.objects.count() == lines + 1


def comparable(html):
    return re.sub(r'<!--.*?-->|name="(csrfmiddlewaretoken|once)" value="\w+"', "", html)


@pytest.mark.parametrize("path", ["/parties/{party}/", "/characters/{character}/play/"])
def test_held_fragments_are_never_stale(party, gm, owner, player, bjorn, path):
    maren, greta = newcomer(party), Gm(party, gm)
    path = path.format(party=party.pk, character=bjorn.pk)
    page = HeldPage(path, player.get(path).text)
    for change in (
        lambda: tap(maren, "-hp"),
        lambda: greta.undo(LogLine.objects.latest("pk")),
        lambda: tap(bjorn, "+condition:exhaustion"),
        lambda: greta.undo(LogLine.objects.latest("pk")),
        lambda: write(bjorn, Award(xp=3)),
        lambda: greta.call(clocks.add, Clock(name="Dawn", segments=4, secret=False)),
        lambda: greta.call(rounds.start),
        lambda: greta.call(rounds.place, bjorn.pk, "vanguard"),
        lambda: rename_seat(party, Intent(owner), "Olaf the Tall"),
        lambda: newcomer(party, "bjorn"),
    ):
        change()
        patched = page.patch(player.get(path, headers=page.headers).text)
        assert comparable(patched) == comparable(player.get(path).text)


@pytest.mark.parametrize(
    ("path", "spared"),
    [
        ("/parties/{party}/", {"party/skill_grid.html"}),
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
