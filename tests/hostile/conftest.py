import pytest
from django.urls import reverse

from characters.engine.entries import Gain, Learn
from characters.operations.acting import Intent
from characters.operations.goals import add_goal
from characters.printing.jobs import NoPango
from characters.printing.press import press
from eda_site.links import new_host_link
from tests import cast
from tests.hostile.exploring import front_doors
from tests.web.doing import Tab
from tests.web.test_access import world  # noqa: F401


@pytest.fixture
def doors(world, party, owner, bjorn, pdfs_as_pages):  # noqa: F811
    """Where to start looking, in a world where each form has something to act on."""
    host = world.clients["host"] = cast.client_of(cast.guest())
    host.post(link := new_host_link())
    Tab(bjorn).has(
        Learn(talent="bird-man"), Learn(talent="slippery"), Gain(item="eel-spear"), xp=200
    )
    add_goal(bjorn, Intent(owner), "durable")
    draft = cast.stored(owner, cast.case("maren"), as_draft=True)
    return [
        ("stranger", reverse("invite", args=[party.invite])),
        *front_doors(world),
        ("owner", reverse("propose", args=[bjorn.pk, "learn"], query={"talent": "berserk"})),
        ("owner", reverse("review", args=[draft.pk])),
        ("owner", reverse("sheet", args=[world.values["marrow_id"]])),
        ("owner", reverse("character_file", args=[world.values["marrow_id"]])),
        ("visitor", link),
    ]


@pytest.fixture
def pdfs_as_pages(monkeypatch):
    """As without Pango: a PDF comes at once, as the HTML from which it would be made."""

    def refuse(job):
        raise NoPango("No Pango")

    monkeypatch.setattr(press, "print", refuse)
    monkeypatch.setattr(press, "progress", refuse)
