import pytest
from django.urls import reverse

from characters.engine.entries import Gain, Learn
from characters.models import Character
from characters.operations.acting import Intent
from characters.operations.goals import add_goal
from characters.printing.jobs import NoPango
from characters.printing.press import Press
from eda_site.links import new_host_link
from tests import cast
from tests.hostile.exploring import front_doors
from tests.web.doing import Tab


@pytest.fixture
def doors(world, party, gm, owner, bjorn, pdfs_as_pages):
    """Where to start looking, in a world where each form has something to act on."""
    world.clients["host"] = cast.client_of(cast.guest())
    world.clients["host"].post(host_link := new_host_link())
    tab, wren = Tab(bjorn), Tab(Character.objects.get(pk=world.values["marrow_id"]))
    tab.has(Learn(talent="bird-man"), Learn(talent="slippery"), Gain(item="eel-spear"), xp=200)
    add_goal(bjorn, Intent(owner), "durable")
    tab.open("play").press("HP: lose 1")
    wren.open("marrow_roll", "attack", "dagger").press("Roll")
    draft = cast.stored(owner, cast.case("maren"), as_draft=True)
    cast.stored(gm, cast.case("maren"))
    # The first page of a kind that opens is the one that is searched.
    return [
        ("stranger", reverse("invite", args=[party.invite])),
        ("owner", tab.open("plan").follow("Swap").path),
        ("owner", reverse("propose", args=[bjorn.pk, "learn"], query={"talent": "berserk"})),
        *front_doors(world),
        ("owner", reverse("review", args=[draft.pk])),
        ("owner", reverse("character_file", args=[wren.character.pk])),
        ("owner", reverse("sheet", args=[wren.character.pk])),
        ("gm", reverse("party", args=[wren.character.party_id])),
        ("visitor", host_link),
    ]


@pytest.fixture(autouse=True)
def _no_contexts_kept(monkeypatch):
    """The test client copies the context of each template that is rendered, which is slow."""
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *_, **__: None)


@pytest.fixture
def pdfs_as_pages(monkeypatch):
    """As without Pango: a PDF comes at once, as the HTML from which it would be made."""

    def refuse(*_):
        raise NoPango("No Pango")

    monkeypatch.setattr(Press, "begin", lambda *_: None)
    monkeypatch.setattr(Press, "print", refuse)
    monkeypatch.setattr(Press, "progress", refuse)
