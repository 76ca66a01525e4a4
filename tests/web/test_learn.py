import pytest

from characters.engine.entries import Gain, Learn


def test_a_talent_is_previewed_and_then_learned_at_the_rules_price(tab):
    tab.has(xp=5)
    page = tab.propose("learn", talent="endurance-training")
    assert "65 → 70" in page.text_of("#preview")
    page.press("Learn for 5 XP", paid=0, do="grant")
    assert (tab.build.xp, tab.sheet.vitals.max_hp.value) == (0, 70)


def test_a_locked_talent_gives_every_reason(tab):
    reasons = tab.refuses(tab.propose("learn", talent="shield-wall"), "Learn").text_of(
        "[role=alert]"
    )
    assert "Rule of More" in reasons
    assert "Shields" in reasons
    assert "Takes 10 XP; the balance is 0" in reasons


@pytest.mark.parametrize(
    ("talent", "reason"), [("tribal-ferocity", "already have"), ("berzerk", "Berserk")]
)
def test_an_owned_or_unknown_talent_is_refused(tab, talent, reason):
    tab.has(xp=5)
    page = tab.refuses(tab.propose("learn", talent="berserk"), "Learn", talent=talent)
    assert reason in page.text_of("[role=alert]")


def test_a_talent_learned_in_another_tab_is_not_paid_for_again(tab):
    tab.has(xp=10)
    old = tab.propose("learn", talent="berserk")
    tab.has(Learn(talent="berserk"))
    assert "already have Berserk" in tab.refuses(old, "Learn").text


def test_a_choice_is_named_on_learning_and_can_be_named_again(tab):
    tab.has(xp=5)
    tab.propose("learn", talent="bird-man").press("Learn", choice="Owl")
    page = tab.propose("choose", talent="bird-man")
    assert page.form("Save")[1]["choice"] == "Owl"
    page.press("Save", choice="Crow")
    assert (tab.build.talents["bird-man"].choice, tab.build.xp) == ("Crow", 0)


@pytest.mark.parametrize(
    ("talent", "reason"), [("bird-man", "do not have"), ("tribal-ferocity", "nothing to choose")]
)
def test_nothing_is_named_for_a_talent_that_is_not_owned_or_has_no_choice(tab, talent, reason):
    assert reason in tab.refuses(tab.propose("choose", talent=talent), "Save", choice="Owl").text


def specialist(weapon):
    return Learn(talent="vigil"), Learn(talent="weapon-spec", choice=weapon)


@pytest.mark.parametrize("spelling", ["Hand Axe", "hand-axe", "HAND AXE"])
def test_a_chosen_weapon_is_kept_however_a_file_spelled_it(tab, spelling):
    tab.has(*specialist(spelling), xp=15)
    tab.propose("choose", talent="weapon-spec").press("Save")
    assert tab.sheet.best_attack.target.value == 75


def test_a_relic_weapon_can_be_named_by_whoever_has_it(tab):
    tab.has(*specialist(""), xp=15)
    assert "Blood-Stained" not in tab.propose("choose", talent="weapon-spec").text
    tab.has(Gain(item="blood-stained-dagger"))
    tab.propose("choose", talent="weapon-spec").press("Save", choice="Blood-Stained Dagger")
    assert tab.build.talents["weapon-spec"].choice == "Blood-Stained Dagger"
