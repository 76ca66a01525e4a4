import pytest

from characters.engine.entries import Learn, Train, Unlock
from tests.web.doing import ticked


@pytest.fixture
def unlock(tab):
    """The form that undoes an unlock on which three points rest."""
    tab.has(Unlock(skill="stealth"), Train(skill="stealth", points=3), xp=8)
    return tab.open("history").follow("Undo: Unlocked Stealth")


def test_an_unlock_is_not_undone_alone_and_names_what_rests_on_it(tab, unlock):
    assert "Also undo what rests on it: Trained Stealth by 3" in tab.refuses(unlock, "Undo").text


def test_undone_together_they_give_back_the_xp_and_take_back_the_gain(tab, unlock):
    history = unlock.press("Undo", **ticked(unlock))
    assert (tab.build.xp, tab.score("stealth")) == (8, 32)
    assert len(history.html.select(".ledger s")) == 2


def test_a_tick_never_covers_what_was_bought_since(tab, unlock):
    tab.has(Train(skill="stealth", points=2), xp=2)
    page = tab.refuses(unlock, "Undo", **ticked(unlock))
    assert "Trained Stealth by 2" in page.text


def test_a_talent_that_holds_up_the_pyramid_names_the_rule_and_what_rests_on_it(tab):
    tab.has(Learn(talent="berserk"), Learn(talent="battle-scarred"), xp=15)
    page = tab.refuses(tab.open("history").follow("Undo: Learned Berserk"), "Undo")
    assert "Rule of More" in page.text_of("[role=alert]")
    assert "Learned Battle Scarred" in page.text


def test_an_early_entry_that_nothing_rests_on_is_undone_by_itself(tab):
    tab.has(xp=3)
    tab.open("history").follow("Undo: Bought Hand Axe").press("Undo")
    assert (tab.build.copper, tab.build.xp, tab.sheet.best_attack.weapon.name) == (4600, 3, "Fist")


def test_two_tabs_undo_one_purchase_once(tab):
    first, second = (tab.propose("undo", entry=1) for _ in range(2))
    first.press("Undo")
    assert "already been undone" in tab.refuses(second, "Undo").text


@pytest.mark.parametrize("entry", ["0", "99", "-1", "x", ""])
def test_the_opening_purse_and_entries_that_do_not_exist_are_not_undone(tab, entry):
    assert tab.refuses(tab.propose("undo", entry=entry), "Undo").text_of("[role=alert]")


def test_a_talent_that_holds_others_up_says_how_to_keep_them(tab):
    tab.has(Learn(talent="mountain-born"), Learn(talent="peak-vision"), xp=15)
    history = tab.open("history")
    assert "first learn another talent" in history.follow("Undo: Learned Mountain Born").text
    assert "first learn another talent" not in history.follow("Undo: Earned").text
    tab.has(Learn(talent="berserk"), xp=5)
    history.follow("Undo: Learned Mountain Born").press("Undo")
    assert set(tab.build.talents) == {"tribal-ferocity", "peak-vision", "berserk"}
