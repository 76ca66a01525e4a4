import pytest

from characters.engine.entries import Drop, Gain, Undo

pytestmark = pytest.mark.slow


def test_one_shield_takes_the_place_of_another(tab):
    tab.has(Gain(item="buckler"), Gain(item="kite-shield"))
    assert tab.sheet.defense.total.value == 1
    tab.open("gear").press("Equip Kite Shield")
    assert tab.sheet.defense.total.sum == "Kite Shield 3"


def test_two_tabs_that_put_the_axe_away_leave_it_put_away(tab):
    for page in [tab.open("gear"), tab.open("gear")]:
        page.press("Equipped Hand Axe")
    assert not tab.record.state.is_equipped("hand-axe")
    tab.open("gear").press("Equip Hand Axe")
    assert tab.record.state.is_equipped("hand-axe")


@pytest.mark.parametrize(("item", "reason"), [("bedroll", "is carried"), ("pike", "no longer has")])
def test_only_an_owned_thing_to_wear_or_wield_is_equipped(tab, item, reason):
    assert reason in tab.refuses(tab.open("gear"), "Equipped Hand Axe", equip=item).text


def test_a_forged_way_back_stays_on_the_site(tab):
    page = tab.open("gear").press("Equipped Hand Axe", back="//elsewhere.invalid/")
    assert page.response.redirect_chain == [(tab.open("gear").path, 302)]


def test_taking_a_shield_off_does_not_put_on_one_that_an_undo_brought_back(tab):
    tab.has(Gain(item="buckler"))
    tab.has(Drop(item="buckler"))
    dropped = len(tab.build.entries) - 1
    tab.has(Gain(item="kite-shield"))
    tab.has(Undo(entries=(dropped,)))
    tab.open("gear").press("Equipped Kite Shield")
    assert tab.sheet.defense.total.value == 0


def test_putting_a_shield_away_in_an_old_tab_leaves_a_newer_one_in_hand(tab):
    tab.has(Gain(item="buckler"), Gain(item="kite-shield"))
    old = tab.open("gear")
    tab.open("gear").press("Equip Kite Shield")
    old.press("Equipped Buckler")
    assert tab.sheet.defense.total.value == 3


def test_an_item_is_equipped_from_its_own_panel(tab):
    tab.open("sheet").follow("Hand Axe Equipped").press("Unequip")
    assert not tab.record.state.is_equipped("hand-axe")
    tab.open("gear").follow("Hand Axe").press("Equip")
    assert tab.record.state.is_equipped("hand-axe")
