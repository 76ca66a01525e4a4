from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.engine.money import MOST_COPPER, UnclearAmount, format_coin, parse_coin


@pytest.mark.parametrize(
    ("text", "copper"),
    [
        *(("12", 1200), ("12 sp", 1200), (" 12SP. ", 1200), ("12 silver pieces", 1200)),
        *(("1gp 20sp", 12_000), ("1gp20sp", 12_000), ("1 gold, 2 silver and 3 coppers", 10_203)),
        *(("12.5", 1250), ("12,5", 1250), ("12.05", 1205), (".5", 50), ("0.125 gp", 1250)),
        *(("0.29", 29), ("1.15", 115), ("0", 0), ("7c", 7)),
        *(("1 200", 120_000), ("1 200sp", 120_000), ("1 sp 200 cp", 300)),
        *(
            ("１２", 1200),
            ("１２．５\u3000ｓｐ", 1250),
            ("٣", 300),
            ("\u200e5", 500),
            ("－３", -300),
        ),
        *(("-3", -300), ("− 1 sp 5 cp", -105), ("+3", 300)),
    ],
)
def test_coin_is_read_as_people_type_it(text, copper):
    assert parse_coin(text) == copper


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        *((text, "group thousands or have decimals") for text in ("1,200", "1.200", "1.250 gp")),
        *((text, "gold, silver or copper") for text in ("1gp 20", "12 5", "12, 5", "12.5 500")),
        *((text, "without marks") for text in ("1,234.50", "1.000.000")),
        *((text, "not a whole number of copper") for text in ("0.5 cp", "0.005", "1.2345")),
        *(
            (text, "not an amount")
            for text in ("", "sp", "1e3", "1²", "12 pp", "1gp -2sp", "9" * 5000)
        ),
        ("1²", "not an amount"),
        ("-1 gp + 20 sp", "gain or a loss"),
        ("100001 gp", "The most"),
    ],
    ids=lambda text: text[:20],
)
def test_anything_unclear_is_asked_about(text, answer):
    with pytest.raises(UnclearAmount, match=answer):
        parse_coin(text)


@pytest.mark.parametrize(
    ("copper", "text"),
    [(0, "0 sp"), (5, "5 cp"), (1600, "16 sp"), (-105, "−1 sp 5 cp"), (200_000, "2\u202f000 sp")],
)
def test_coin_is_written_in_silver_and_copper(copper, text):
    assert format_coin(copper) == text


@given(st.integers(-MOST_COPPER, MOST_COPPER))
def test_what_is_written_reads_back(copper):
    assert parse_coin(format_coin(copper)) == copper


def test_no_copper_is_lost_in_decimals():
    assert [parse_coin(f"{n // 100}.{n % 100:02}") for n in range(2000)] == list(range(2000))


@given(st.text("0123456789 .,+-gspc٣²", max_size=12))
def test_any_text_is_read_as_whole_copper_or_asked_about(text):
    with suppress(UnclearAmount):
        assert type(parse_coin(text)) is int
