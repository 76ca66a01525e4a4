import pytest

from tests.cast import case
from tests.web.forms import send


def test_the_review_links_to_all_that_is_missing_and_will_not_finish(blank):
    page = blank.open("review")
    links = page.html.select("[aria-label='What is missing'] a")
    assert [link["href"].split("/")[-2] for link in links] == [
        "heritage",
        "skills",
        "style",
        "life",
    ]
    assert "Choose a heritage" in blank.refuses(page, "Finish").text_of("#messages")


def test_finishing_writes_the_purse_and_the_shopping_once(draft):
    form = draft.open("review").form("Finish")
    assert "ready for the road" in send(draft.client, *form).text
    assert send(draft.client, *form).path == draft.open("sheet").path
    assert [entry.do for entry in draft.build.entries] == ["start", *["buy"] * 4]
    assert draft.sheet == case("bjorn").sheet


def test_a_draft_that_a_poorer_heritage_put_in_debt_is_not_finished(draft):
    old = draft.open("review")
    draft.open("heritage").press("Commoner")
    assert "14 sp more than your purse" in draft.refuses(old, "Finish").text_of("#messages")


@pytest.mark.parametrize(
    ("step", "button"),
    [
        ("lineage", "Lineage B"),
        ("heritage", "Noble"),
        ("heritage", "Berserk"),
        ("heritage", "Carved bone"),
        ("skills", "Warfare"),
        ("style", "Finesse"),
        ("equipment", "Buy Wicker Shield"),
        ("review", "Finish"),
    ],
)
def test_a_step_left_open_changes_nothing_after_finishing(draft, step, button):
    old = draft.open(step)
    draft.open("review").press("Finish")
    assert "has been finished since" in draft.refuses(old, button).text


def test_a_draft_has_no_tabs_and_a_finished_character_no_steps(draft, tab):
    for route in ("sheet", "advance", "talents", "gear", "history"):
        assert draft.open(route).path.endswith("/review/")
    assert draft.propose("award").path.endswith("/review/")
    assert tab.open("skills").path == tab.open("sheet").path


def test_the_review_names_the_steps_that_can_be_changed(draft):
    assert draft.open("review").follow("Change Course of Life").text_of("h1") == "Course of Life"
