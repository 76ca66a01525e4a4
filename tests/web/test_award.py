import pytest

from characters.engine.entries import Unlock

pytestmark = pytest.mark.slow


def test_an_award_is_recorded_with_its_note_and_can_be_undone_from_its_message(tab):
    page = tab.propose("award").press("Record", xp=12, note="The barrow")
    assert (tab.build.xp, tab.build.entries[-1].note) == (12, "The barrow")
    assert "Earned 12 XP" in page.text_of("#messages")
    page.follow("Undo").press("Undo")
    assert tab.build.xp == 0


@pytest.mark.parametrize("xp", ["", "0", "1.5", "many", "100001", "-1"])
def test_a_bad_amount_is_explained_and_keeps_the_note(tab, xp):
    page = tab.refuses(tab.propose("award"), "Record", xp=xp, note="Kept")
    assert (page.status, page.form("Record")[1]["note"]) == (422, "Kept")
    assert page.text_of(".error, [role=alert]")


def test_only_unspent_xp_can_be_taken_away(tab):
    tab.has(Unlock(skill="stealth"), xp=8)
    assert "the balance is 3" in tab.refuses(tab.propose("award"), "Record", xp=-4).text
    tab.propose("award").press("Record", xp=-3)
    assert tab.build.xp == 0


def test_a_preview_writes_nothing(tab):
    assert "Unspent XP 0 → 7" in tab.refuses(tab.propose("award"), "Preview", xp=7).text
