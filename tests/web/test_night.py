from characters.models import Party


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


def test_it_takes_ip_injuries_and_items_and_is_undone_whole(tab):
    before = tab.sheet
    page = tab.propose("night").press(
        "Record",
        xp=3,
        hp=40,
        ip=11,
        injuries="deep gash",
        gained="2 daggers, a silver key",
        used="Rations",
        lost="hand axe",
        back=tab.open("sheet").path,
    )
    sheet, rations = tab.sheet, "rations-1-day"
    assert (sheet.vitals.hp, sheet.vitals.ip, sheet.xp) == (40, 11, 3)
    assert "Deep Gash" in [ailment.name for ailment in sheet.ailments]
    had, has = ({p.id: p.units for p in each.gear} for each in (before, sheet))
    assert (has["dagger"], has["own-a-silver-key"], "hand-axe" in has) == (2, 1, False)
    assert has.get(rations, 0) == had[rations] - 1
    page.follow("Undo").press("Undo")
    assert tab.sheet == before


def test_an_injury_can_heal(tab):
    tab.propose("night").press("Record", injuries="Leg Wound, Gut-Rot")
    tab.propose("night").press("Record", healed="leg wound")
    assert [ailment.name for ailment in tab.sheet.ailments] == ["Gut-Rot", "Infected"]


def test_an_unknown_name_is_asked_about_beside_its_field(tab):
    page = tab.refuses(tab.propose("night"), "Record", xp=2, injuries="gash", lost="a piano")
    assert "Did you mean Deep Gash?" in page.text_of("#id_injuries_error")
    assert "piano" in page.text_of("#id_lost_error")


def test_a_loss_does_not_excuse_a_find_that_the_gm_must_give(tab, party):
    Party.objects.update(own_awards=False)
    page = tab.refuses(tab.propose("night"), "Record", gained="dagger", lost="hand axe")
    assert "the GM records XP, coin and finds" in page.text
