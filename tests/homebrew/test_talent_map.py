from dataclasses import replace

import pytest
from django.urls import reverse

from characters.files.eda.recipes import concepts
from characters.operations.acting import Intent
from characters.operations.homebrew import add_rule
from characters.views.talents import talent_map
from tests import cast
from tests.homebrew.brews import UNBOUGHT
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


def test_homebrew_is_marked_can_be_planned_for_and_stays_text(gm, party, sedge):
    lord = replace(UNBOUGHT, slug="ålfiske", name="<i>Eel</i> Lord", tier=2, tags=("eeler",))
    add_rule(party, Intent(gm), lord)
    page = open_page(cast.client_of(sedge.owner), f"/characters/{sedge.pk}/talents/", q="homebrew")
    assert page.text_of(".talent > a") == "Marsh Light Slippery Unbought <i>Eel</i> Lord"
    assert page.text_of(".talent .kind .tag").split() == ["Homebrew"] * 4
    overview = open_page(page.client, page.path, ahead="")
    assert overview.text_of(".paths > li:first-child > .plain").startswith("Eeler")
    panel = open_page(page.client, f"{page.path}{lord.slug}/")
    panel.press("Make it a goal")
    plan = open_page(page.client, f"/characters/{sedge.pk}/plan/")
    assert f"{lord.name} Homebrew Your goal" in plan.text_of(".road")


def test_every_concept_opens_beside_homebrew_and_keeps_its_goals(party, sedge):
    client = cast.client_of(sedge.owner)
    address = reverse("party_concepts", args=[party.pk])
    for concept in concepts():
        preview = open_page(client, f"{address}{concept.slug}/")
        assert len(preview.html.select("#path li")) == len(concept.goals)
    preview.press("Play as is")
    made = cast.reloaded(party.characters.latest("changed_at"))
    assert (made.build.choices, made.sheet.faults) == (concept.choices, [])


def test_lists_beyond_the_few_that_show_are_in_the_menu(player, bjorn, monkeypatch):
    address = f"/characters/{bjorn.pk}/talents/?ahead"
    every = {link["href"] for link in open_page(player, address).html.select(".lists a")}
    assert "Choose from all" not in open_page(player, address).text
    monkeypatch.setattr(talent_map, "MOST_OTHER_PATHS", 3)
    page = open_page(player, address)
    assert len(page.html.select(".lists a")) == 3
    menu = page.follow("Choose from all").html.select("#filter-list option")
    assert every <= {f"?list={option['value']}" for option in menu}
