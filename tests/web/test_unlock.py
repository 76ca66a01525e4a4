import pytest

from characters.engine.entries import Unlock

pytestmark = pytest.mark.slow


def test_unlocking_counts_the_whole_attribute(tab):
    tab.has(xp=5)
    page = tab.open("advance").follow("Unlock Stealth")
    assert "Stealth 32 → 65" in page.text_of("#preview")
    page.press("Unlock for 5 XP")
    assert (tab.score("stealth"), tab.build.xp) == (65, 0)


def test_a_trained_skill_is_not_unlocked_again(tab):
    tab.has(xp=5)
    page = tab.refuses(tab.propose("unlock", skill="athletics"), "Unlock")
    assert "already trained" in page.text


def test_xp_spent_in_another_tab_is_gone(tab):
    tab.has(xp=5)
    old = tab.propose("unlock", skill="stealth")
    tab.has(Unlock(skill="riding"))
    assert "Takes 5 XP; the balance is 0" in tab.refuses(old, "Unlock").text
