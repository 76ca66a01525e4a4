import pytest

from characters.engine.entries import Gain, Train
from tests.cast import case, stored
from tests.web.doing import Tab

pytestmark = pytest.mark.slow


def test_a_number_opens_to_its_parts_and_to_what_bears_on_it(tab):
    tab.has(Train(skill="perception", points=6), Gain(item="open-helmet"), xp=6)
    page = tab.open("sheet").follow("Perception")
    for panel in page, page.follow("More about this score"):
        assert "Perception 41 = INS 40 + 6 bought − 5 Open Helmet" in panel.text
        assert "Grim Resolve" in panel.text


def test_every_number_on_a_casters_sheet_opens(owner):
    tab = Tab(stored(owner, case("ysolde")))
    links = {a["href"] for a in tab.open("sheet").html.select("#vitals a, .sheet a[data-panel]")}
    assert len(links) > 55
    assert {link for link in links if tab.client.get(link).status_code != 200} == set()


def test_an_unknown_number_is_not_found(tab):
    assert tab.open("explain", "skill:luck").status == 404


def test_over_another_page_it_is_only_the_panel(tab):
    sheet = tab.open("sheet").path
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{sheet}"}
    response = tab.client.get(f"{sheet}explain/hp/", headers=headers)
    assert response["HX-Retarget"] == "#panel-body"
    assert b"<html" not in response.content
