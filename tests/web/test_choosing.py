import pytest

from characters.models import Character
from tests.cast import reloaded
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


def test_every_step_can_choose_for_a_visitor(client, book):
    page = open_page(client, "/new/").press("Choose for me").follow("Next").follow("Next")
    for _ in ("heritage", "skills", "style"):
        page = page.press("Choose for me").follow("Next")
    page = page.press("Choose for me", name="Mine").press("Next")
    review = page.press("Take this kit").follow("Next")
    assert "Mine is complete and legal" in review.text
    assert "worth a look" not in review.text
    assert reloaded(Character.objects.get()).persona.story


def test_a_talent_is_picked_within_the_heritage(draft):
    before = draft.build.choices
    draft.open("heritage").press("Pick one for me")
    assert vars(draft.build.choices) | {"talent": before.talent} == vars(before)
    assert draft.build.choices.talent != before.talent


def test_skills_that_were_picked_are_kept(blank):
    blank.open("skills").press("Seafaring").press("Choose for me")
    first, *others = blank.build.choices.skills
    assert (first, len(others)) == ("seafaring", 2)


def test_a_name_and_story_of_ones_own_are_saved_and_not_rolled_over(blank):
    page = blank.open("life").press("Choose for me", name="Åsa", story="Mine")
    assert "your own, so they stay" in page.text
    assert (blank.record.persona.name, blank.record.persona.story) == ("Åsa", "Mine")


def test_only_a_step_can_be_chosen(draft):
    assert (
        "cannot be chosen" in draft.refuses(draft.open("style"), "Choose for me", choose="x").text
    )


def test_another_kit_has_another_weapon_and_can_be_taken(blank):
    blank.open("heritage").press("Clansman")
    page = blank.open("style").press("Finesse").follow("7")
    assert "Short Sword" in page.text_of("#kit")
    page.follow("Another kit").press("Take this kit")
    assert blank.sheet.best_attack.weapon.name == "Dagger"
