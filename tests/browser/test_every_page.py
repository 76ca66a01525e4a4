"""Opens one page of each kind that the routes and their links lead to."""

import os
import re

import pytest
from django.urls import reverse
from whitenoise.middleware import WhiteNoiseMiddleware

from tests.browser.visitor import DESKTOP, PHONE
from tests.hostile.exploring import Explorer, all_doors, kind_of

LOOKS = [(PHONE, "dark"), (DESKTOP, "light")]
if os.environ.get("EDA_SCREENSHOTS"):
    LOOKS += [(PHONE, "light"), (DESKTOP, "dark")]
# Their routes answer without them: for the other game, or with a refusal.
EASILY_MISSED = {"marrow/shared.html", "party/homebrew/pack.html"}


@pytest.fixture
def cached_files(monkeypatch):
    """As on a real site, the browser asks for each script, style and font once."""
    monkeypatch.setattr(WhiteNoiseMiddleware, "immutable_file_test", lambda *_: True)


def other_sights(party):
    """The explorer opens an address as whoever sees the most of it. These look otherwise."""
    players = ("party", "party_members", "party_rules", "party_table")
    return [
        *(("owner", reverse(name, args=[party.pk])) for name in players),
        *(("visitor", reverse(name)) for name in ("home", "account", "parties")),
        ("visitor", "/nowhere/"),
    ]


def kinds_of_page(world, doors, party):
    """Two pages are of one kind if the same templates made them."""
    kinds = {}
    for (who, address), answer in Explorer(world, doors).answers.items():
        if answer.status_code == 200 and b'id="page"' in answer.getvalue():
            kinds.setdefault(frozenset(each.name for each in answer.templates), (who, address))
    assert set().union(*kinds) >= EASILY_MISSED
    return sorted({*kinds.values(), *other_sights(party)})


@pytest.mark.timeout(1800)
def test_every_kind_of_page_fits_the_screen_and_passes_axe(
    visit, world, party, gm, owner, bjorn, pdfs_as_pages, cached_files
):
    pages = kinds_of_page(world, all_doors(world, party, gm, owner, bjorn), party)
    assert len(pages) > 100
    visitor, faults = visit(), []
    for number, (who, address) in enumerate(pages):
        visitor.become(world.clients[who])
        visitor.page.goto(address)
        name = re.sub(r"\W+", "-", " ".join(map(str, (who, *kind_of(address)))))
        for viewport, scheme in LOOKS:
            visitor.page.set_viewport_size(viewport)
            visitor.page.emulate_media(color_scheme=scheme)
            faults += visitor.faults(f"{number:03}-{name}-{scheme}")
    assert not faults, "\n".join(faults)
