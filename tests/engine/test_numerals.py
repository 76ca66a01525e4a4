import pytest

from characters.engine.numerals import UnclearText, parse_d100, parse_whole_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *(("12", 12), (" 012 ", 12), ("+12", 12), ("12.", 12), ("12,0", 12), ("12.00", 12)),
        *(("１２", 12), ("١٢", 12), ("१२", 12), ("\u200e12\u200b", 12)),
        *(("-5", -5), ("− 5", -5), ("–5", -5), ("－５", -5), ("1 000", 1000), ("1\u202f000", 1000)),
    ],
)
def test_a_whole_number_is_read_from_any_keyboard(text, number):
    assert parse_whole_number(text) == number


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        *((text, "mean 15\\?") for text in ("1,5", "1.5", "1 5", "1, 5", "１，５")),
        *((text, "mean 1000\\?") for text in ("1,000", "1.000", "1'000")),
        *((text, "in digits") for text in ("", "1e3", "1_0", "1²", "½", "2+3", "5-", "ten", ".5")),
        pytest.param("9" * 5000, "too long", id="long"),
    ],
)
def test_an_unclear_number_is_asked_about(text, answer):
    with pytest.raises(UnclearText, match=answer):
        parse_whole_number(text)


def test_every_roll_is_read_whole_or_die_by_die():
    for roll in range(1, 101):
        tens, units = f"{roll % 100:02}"
        ways = (str(roll), tens + units, f"{tens} {units}", f"{tens}0+{units}")
        assert {parse_d100(way) for way in ways} == {roll}
    assert [parse_d100(way) for way in ("70 3", "00 0", "７\u3000３", "１２")] == [73, 100, 73, 12]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("1,5", "mean 15\\?"),
        ("10 3", "13 or 03"),
        *((text, "01 to 99") for text in ("0", "101", "703", "7+3", "7 3 1", "-7", "7 10", "7²")),
    ],
)
def test_an_unclear_roll_is_asked_about(text, answer):
    with pytest.raises(UnclearText, match=answer):
        parse_d100(text)
