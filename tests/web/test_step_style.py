def test_each_style_shows_what_this_character_can_afford_and_lift(draft):
    page = draft.open("style")
    assert page.text_of("#style-shields .facts span") == "Wicker Shield Buckler Small Round Shield"
    assert "cost or weigh too much" in page.text_of("#style-two-handed")
    text = page.text + page.press("Shields").text
    assert "Hand Axe damage 6, 30 sp" in text
    assert "Long Sword costs 75 sp" in text
    assert "Kite Shield costs 180 sp" in text
    assert "Tower Shield needs STR 81+" in text


def test_a_new_style_takes_the_place_of_the_old(draft):
    draft.open("style").press("Polearms")
    assert (draft.score("polearms"), draft.score("one-handed")) == (70, 35)


def test_a_skill_is_no_style(draft):
    page = draft.refuses(draft.open("style"), "Polearms", style="stealth")
    assert "not a style on offer" in page.text
