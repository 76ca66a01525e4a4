from dataclasses import replace

import pytest

from characters.operations.acting import Intent
from characters.operations.homebrew import add_rule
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
    overview = open_page(page.client, page.path)
    assert overview.text_of(".paths > li:first-child > .plain").startswith("Eeler")
    panel = open_page(page.client, f"{page.path}{lord.slug}/")
    panel.press("Make it a goal")
    plan = open_page(page.client, f"/characters/{sedge.pk}/plan/")
    assert f"{lord.name} Homebrew Your goal" in plan.text_of(".road")
