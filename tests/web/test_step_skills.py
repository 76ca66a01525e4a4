import pytest

from tests.web.forms import send

pytestmark = pytest.mark.slow


def test_a_pick_shows_its_score_before_and_after_and_can_be_given_back(blank):
    page = blank.open("skills")
    assert "Agility 32 → 65 when trained" in page.text
    page = page.press("Stealth")
    assert (blank.score("stealth"), "2 skills left" in page.text) == (65, True)
    page.press("Stealth")
    assert blank.score("stealth") == 32


def test_a_fourth_pick_is_refused(draft):
    assert "Give one back" in draft.refuses(draft.open("skills"), "Stealth").text


@pytest.mark.parametrize(
    ("pick", "reason"),
    [("survival", "already trained"), ("finesse", "not a skill on offer"), ("", "not a skill")],
)
def test_a_forged_pick_is_refused(draft, pick, reason):
    page = draft.open("skills").press("Warfare")
    assert reason in draft.refuses(page, "Stealth", pick=pick).text


def test_picks_from_two_tabs_both_count_and_a_doubled_one_counts_once(blank):
    first, second = blank.open("skills"), blank.open("skills")
    form = first.form("Stealth")
    send(blank.client, *form)
    assert "It counted once" in send(blank.client, *form).text
    second.press("Riding")
    assert blank.build.choices.skills == ("stealth", "riding")


def test_a_pick_given_back_can_be_made_again_from_the_same_page(blank):
    page = blank.open("skills").press("Stealth").press("Stealth").press("Stealth")
    assert blank.build.choices.skills == ("stealth",)
    assert "counted once" not in page.text
