import pytest

from characters.engine.entries import Coin, Gain
from tests import cast
from tests.web.forms import open_page

pytestmark = pytest.mark.slow


def test_lots_are_bought_at_the_listed_price(tab):
    tab.open("gear", q="torch").follow("Buy Torch").press("Buy", quantity=2)
    assert (tab.build.units["torch-x3"], tab.build.copper) == (6, 1400)


def test_a_haggled_price_is_for_all_of_it_and_the_weapon_is_readied(tab):
    tab.propose("buy", item="dagger").press("Buy", quantity=2, paid="12,5")
    assert (tab.build.units["dagger"], tab.build.copper) == (2, 350)
    assert tab.record.state.is_equipped("dagger")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"quantity": 2}, "Takes 30 sp; the purse holds 16 sp"),
        ({"paid": "-5"}, "cannot be below 0"),
        ({"quantity": 0}, "Type 1 or more."),
        ({"item": "fist"}, "already has"),
        ({"item": "dager"}, "Dagger"),
    ],
)
def test_a_bad_purchase_says_why(tab, typed, reason):
    page = tab.refuses(tab.propose("buy", item="dagger"), "Buy", **typed)
    assert reason in page.text_of(".error, [role=alert]")


def test_the_preview_warns_of_too_little_strength_and_too_few_hands(tab):
    tab.has(Coin(copper=50_000), Gain(item="pike"))
    warnings = tab.propose("buy", item="tower-shield").text_of("#preview .warn")
    assert "needs STR 81+" in warnings
    assert "Pike takes both hands" in warnings


def test_what_is_found_costs_nothing(tab):
    tab.open("gear", shelf="weapons").follow("Take Long Sword").press("Take")
    assert (tab.build.units["long-sword"], tab.build.copper) == (1, 1600)


def test_an_empty_purse_is_offered_nothing(player, owner):
    bjorn = cast.case("bjorn")
    poor = cast.stored(owner, cast.grown(bjorn, Coin(copper=-bjorn.build.copper)))
    page = open_page(player, f"/characters/{poor.pk}/gear/")
    assert not page.html.select("#shop li")
    assert "Your purse buys nothing that you need" in page.text_of("#shop")
