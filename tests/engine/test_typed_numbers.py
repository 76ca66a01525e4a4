import pytest

from characters.engine.money import parse_coin
from characters.engine.numerals import UnclearText
from characters.engine.typed_numbers import change_typed, pool_change_typed, tally_typed, xp_typed


@pytest.mark.parametrize(
    ("text", "now"),
    [
        *(("12", 12), ("12/40", 12), ("12 of 40", 12), ("12 HP", 12), ("HP: 12", 12), ("１２", 12)),
        *(("35 -> 28", 28), ("35→28→21/40", 21), ("35 to 28", 28), ("35-7=28", 28), ("35 - 7", 28)),
        *(("+5", 40), ("+9", 40), ("−7", 28), ("-7 -3 +4", 29), ("-90", 0), ("0", 0)),
    ],
)
def test_a_pool_is_read_as_people_keep_it(text, now):
    assert 35 + pool_change_typed(text, 35, 40) == now


@pytest.mark.parametrize("text", ["lots", "41", "35 28", "35 ->", "5--", "1,5", "9" * 400, "/40"])
def test_an_unclear_pool_is_asked_about(text):
    with pytest.raises(UnclearText):
        pool_change_typed(text, 35, 40)


@pytest.mark.parametrize(
    ("text", "copper"),
    [
        *(("2 gp 5 sp", 20500), ("12", 1200), ("+5", 2100), ("-3 sp 50 cp", 1250)),
        *(
            ("16 sp + 1 gp", 11600),
            ("16 sp -> 9 sp", 900),
            ("16 sp - 2,5", 1350),
            ("1 216 sp", 121600),
        ),
    ],
)
def test_a_purse_is_a_new_total_or_a_change(text, copper):
    assert 1600 + change_typed(text, 1600, parse_coin) == copper


@pytest.mark.parametrize(
    ("text", "xp"),
    [
        *(("5", 5), ("+5", 5), ("5 XP", 5), ("3+2", 5), ("3, 2", 5), ("3 + 2 = 5", 5)),
        *(
            ("12 -> 17", 5),
            ("-> 17", 5),
            ("3 for the troll\nday 4: 2 xp", 5),
            ("- 5 for the ford", 5),
        ),
    ],
)
def test_xp_is_added_up(text, xp):
    assert xp_typed(text, 12) == xp


@pytest.mark.parametrize("text", ["some", "5 -10", "-5", "1,5", "4 March: 5", "17 -> 12"])
def test_unclear_xp_is_asked_about(text):
    with pytest.raises(UnclearText):
        xp_typed(text, 12)


@pytest.mark.parametrize("text", ["2", "||", "II", "x x", "+2", "✓✓", "x2", "1+1"])
def test_a_tally_is_a_number_or_marks(text):
    assert tally_typed(text) == 2


@pytest.mark.parametrize("text", ["11", "77", "-1", "yes"])
def test_an_unclear_tally_is_asked_about(text):
    with pytest.raises(UnclearText):
        tally_typed(text)
