def test_one_form_takes_xp_fumbles_coin_and_hp(tab):
    fumbles = {"fumble_1": "stealth", "fumble_2": "stealth", "fumble_3": "one-handed"}
    tab.propose("night").press("Record", xp=9, coin="-2,5", hp=40, **fumbles)
    assert (tab.build.xp, tab.build.copper, tab.sheet.vitals.hp) == (9, 1350, 40)
    assert (tab.score("stealth"), tab.score("one-handed")) == (34, 71)


def test_it_is_all_or_nothing(tab):
    page = tab.refuses(tab.propose("night"), "Record", xp=9, hp=40, coin="-17")
    assert "Takes 17 sp; the purse holds 16 sp" in page.text
    assert page.form("Record")[1]["xp"] == "9"


def test_an_untouched_form_asks_for_a_change(tab):
    assert "at least one change" in tab.refuses(tab.propose("night"), "Record").text


def test_hp_above_the_maximum_is_refused(tab):
    assert "65" in tab.refuses(tab.propose("night"), "Record", hp=66).text_of("#id_hp_error")


def test_a_wound_entered_elsewhere_still_counts(tab):
    hurt, untouched = tab.propose("night"), tab.propose("night")
    tab.propose("night").press("Record", hp=60)
    hurt.press("Record", hp=55)
    untouched.press("Record", xp=1)
    assert tab.sheet.vitals.hp == 50


def test_there_is_always_room_for_another_fumble(tab):
    page = tab.propose("night").press("Preview", fumble_4="stealth")
    assert "fumble_5" in page.form("Record")[1]


def test_the_preview_shows_the_change_to_hp(tab):
    assert "HP now 65 → 40" in tab.propose("night").press("Preview", hp=40).text_of("#preview")


def test_a_message_offers_no_undo_that_would_leave_the_wound(tab):
    for typed, offered in ({"xp": 3, "hp": 40}, False), ({"xp": 3}, True):
        page = tab.propose("night").press("Record", **typed, back=tab.open("sheet").path)
        assert bool(page.html.select("a[href*='/undo/?entry']")) == offered
