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


def test_what_was_chosen_is_named(client, book):
    page = open_page(client, "/new/").press("Choose for me")
    assert page.text_of("#messages") == f"Chosen for you: {page.text_of('[aria-pressed=true]')}."
    page = page.follow("Next")
    for _ in ("heritage", "skills", "style"):
        page = page.follow("Next").press("Choose for me")
        chosen = page.html.select("[aria-pressed=true]:not([name=memento])")
        assert chosen
        assert all(button.text.strip() in page.text_of("#messages") for button in chosen)


def test_next_is_loud_only_once_the_step_is_done(blank):
    assert not blank.open("heritage").html.select("main .primary")
    assert "Next" in blank.open("heritage").press("Choose for me").text_of("main .primary")
    blank.open("style").press("Choose for me")
    equipment = blank.open("equipment")
    assert equipment.text_of("main .primary").startswith("Take this kit")
    assert "Next" not in equipment.text_of("main .primary")
    assert equipment.press("Take this kit").text_of("main .primary").startswith("Next")
