from characters.engine.entries import Train


def test_a_fumble_gives_a_free_point_even_untrained(tab):
    tab.propose("fumble").press("Record", skill="stealth")
    assert (tab.score("stealth"), tab.build.xp) == (33, 0)


def test_at_the_cap_it_is_recorded_and_gives_nothing(tab):
    tab.has(Train(skill="athletics", points=30), xp=30)
    page = tab.propose("fumble", skill="athletics").press("Record")
    assert "no point at the cap" in page.text
    assert tab.score("athletics") == 100


def test_an_attribute_cannot_be_fumbled(tab):
    assert tab.refuses(tab.propose("fumble"), "Record", skill="str").text_of("#id_skill_error")
