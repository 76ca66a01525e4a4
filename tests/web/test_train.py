import pytest


def test_points_cost_1_xp_each_up_to_the_cap(tab):
    tab.has(xp=50)
    page = tab.open("advance").follow("Train Athletics")
    assert "would reach 101, past the cap of 100" in tab.refuses(page, "Train", points=31).text
    page.press("Train", points=30)
    assert (tab.score("athletics"), tab.build.xp) == (100, 20)


def test_an_untrained_skill_takes_no_points(tab):
    tab.has(xp=5)
    assert "5 XP to unlock" in tab.refuses(tab.propose("train", skill="stealth"), "Train").text


@pytest.mark.parametrize("points", ["0", "-3", "1001", "1.5", ""])
def test_points_out_of_range_are_refused(tab, points):
    tab.has(xp=5)
    page = tab.refuses(tab.propose("train", skill="athletics"), "Train", points=points)
    assert page.text_of("#id_points_error")
