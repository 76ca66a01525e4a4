import pytest


@pytest.mark.parametrize(
    ("typed", "copper"),
    [
        ("12", 1200),
        ("12 sp", 1200),
        ("1gp 20sp", 12000),
        ("12.5", 1250),
        ("12,5", 1250),
        ("1cp", 1),
    ],
)
def test_coin_is_typed_as_people_type_it(tab, typed, copper):
    tab.propose("coin").press("Record", amount=typed)
    assert tab.build.copper == 1600 + copper


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("1,200", "group thousands or have decimals"),
        ("1 gp 20", "gold, silver or copper"),
        ("0.005", "whole number of copper"),
        ("lots", "not an amount"),
        ("0", "change nothing"),
    ],
)
def test_anything_unclear_is_asked_about(tab, typed, question):
    assert question in tab.refuses(tab.propose("coin"), "Record", amount=typed).text


@pytest.mark.parametrize("typed", ["16", "-16"])
def test_spending_can_empty_the_purse(tab, typed):
    tab.propose("coin").press("Record", way="out", amount=typed)
    assert tab.build.copper == 0


def test_spending_cannot_overdraw_it(tab):
    page = tab.refuses(tab.propose("coin"), "Record", way="out", amount="16.01")
    assert "Takes 16 sp 1 cp; the purse holds 16 sp" in page.text
