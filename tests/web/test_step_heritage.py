import pytest
from django.urls import reverse


def test_a_heritage_brings_its_purse_its_skills_and_its_talents(blank):
    page = blank.open("heritage").press("Clansman")
    assert (blank.build.copper, blank.score("survival")) == (6000, 65)
    assert "Counts as: Whetstone. Hone a weapon" in page.text_of("#mementos")
    page.press("Tribal Ferocity").press("Whetstone")
    choices = blank.build.choices
    assert (choices.talent, choices.memento) == ("tribal-ferocity", "Whetstone")


def test_a_pick_that_the_new_heritage_trains_is_handed_back(draft):
    page = draft.open("heritage").press("Veteran")
    assert "This heritage trains Athletics and Warfare" in page.text
    assert draft.build.choices.skills == ("perception",)
    assert "Skills, done" not in page.text_of(".steps")
    assert "Choose 2 more skills" in draft.open("review").text


def test_a_talent_of_the_old_heritage_is_kept_and_flagged(draft):
    page = draft.open("heritage").press("Noble")
    assert draft.build.choices.talent == "tribal-ferocity"
    assert "is not a tier 1 Noble talent" in page.text


@pytest.mark.parametrize("talent", ["sneak-attack", "durable", "", "\0"])
def test_only_a_tier_1_talent_of_the_heritage_is_free(draft, talent):
    page = draft.refuses(draft.open("heritage"), "Berserk", talent=talent)
    assert "not a free talent on offer" in page.text


def test_a_forged_heritage_is_refused(draft):
    page = draft.refuses(draft.open("heritage"), "Noble", heritage="king")
    assert "not a heritage on offer" in page.text


def test_a_talents_choice_is_named_and_goes_with_the_talent(blank):
    page = blank.open("heritage").press("Warden").press("Bird").press("Save choice", choice="Owl")
    assert blank.build.choices.talent_choice == "Owl"
    page.press("Animal Husbandry")
    assert blank.build.choices.talent_choice == ""


@pytest.mark.parametrize("newer", ["Endurance Training", "Animal Husbandry"])
def test_naming_a_bird_in_an_old_tab_does_not_bring_the_talent_back(blank, newer):
    old = blank.open("heritage").press("Warden").press("Bird")
    blank.open("heritage").press(newer)
    page = blank.refuses(old, "Save choice", choice="Owl")
    assert "Your free talent has changed" in page.text


def test_a_memento_of_ones_own_stays_text(draft):
    page = draft.open("heritage").press("Save memento", memento="<b>Tooth</b>")
    assert "<b>Tooth</b>" in page.text
    assert draft.build.memento.name == "<b>Tooth</b>"


def test_a_memento_that_is_too_long_is_shown_again(draft):
    page = draft.refuses(draft.open("heritage"), "Save memento", memento="x" * 121)
    assert (page.status, page.form("Save memento")[1]["memento"]) == (422, "x" * 121)


def test_a_memento_that_is_a_weapon_is_in_hand(blank):
    blank.open("heritage").press("Commoner").press("Heavy wood-axe")
    assert blank.sheet.best_attack.weapon.name == "Heavy wood-axe"


def test_a_change_after_a_jump_to_the_cards_refreshes_the_page(draft):
    address = reverse("heritage", args=[draft.character.pk])
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{address}#heritages"}
    answer = draft.client.post(address, {"heritage": "noble", "once": "a" * 32}, headers=headers)
    assert (answer["Content-Location"], answer.get("HX-Push-Url")) == (address, None)
