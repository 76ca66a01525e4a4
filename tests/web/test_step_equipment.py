import pytest

from tests import cast
from tests.web.forms import send


def test_buying_runs_down_the_purse_and_putting_back_restores_it(draft):
    page = draft.open("equipment", shelf="weapons").press("Buy Dagger")
    assert "1 sp left" in page.text_of("#pack")
    assert draft.record.state.is_equipped("dagger")
    assert "16 sp left" in page.press("Put back Dagger").text_of("#pack")


def test_the_shop_is_searched_and_stays_where_it_was(draft):
    page = draft.open("equipment", q="torch").press("Buy Torch")
    assert [ware["id"] for ware in page.html.select("[id^=ware-]")] == ["ware-torch-x3"]
    assert draft.build.units["torch-x3"] == 3


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        ("long-sword", "Takes 75 sp; the purse holds 16 sp"),
        ("fist", "already has"),
        ("x", "not a thing"),
    ],
)
def test_what_cannot_be_bought_says_why(draft, item, reason):
    assert (
        reason
        in draft.refuses(draft.open("equipment", shelf="weapons"), "Buy Dagger", add=item).text
    )


def test_two_tabs_cannot_spend_the_same_coin(draft):
    old = draft.open("equipment", shelf="weapons")
    draft.open("equipment", shelf="weapons").press("Buy Dagger")
    assert "the purse holds 1 sp" in draft.refuses(old, "Buy Sling").text


def test_a_doubled_click_buys_once(draft):
    form = draft.open("equipment", shelf="weapons").form("Buy Sling")
    for _ in range(2):
        send(draft.client, *form)
    assert draft.build.units["sling"] == 1


def test_what_was_put_back_elsewhere_is_not_refunded_twice(draft):
    old = draft.open("equipment", shelf="weapons")
    draft.open("equipment", shelf="weapons").press("Put back Hand Axe")
    assert "no longer in your basket" in draft.refuses(old, "Put back Hand Axe").text


def test_a_weapon_is_put_away_without_leaving_the_step(draft):
    page = draft.open("equipment", shelf="weapons").press("Equipped Hand Axe")
    assert page.path.endswith("/create/equipment/")
    assert not draft.record.state.is_equipped("hand-axe")


def wares(page):
    return [ware["id"].removeprefix("ware-") for ware in page.html.select("[id^=ware-]")]


def test_the_shop_opens_on_a_few_things_that_suit_the_character(draft):
    suggested = wares(draft.open("equipment"))
    # Bjorn's 16 sp buy no better weapon than his axe.
    assert suggested[0] == "wicker-shield"
    assert all(cast.BOOK.items[slug].price <= draft.record.build.copper for slug in suggested)
    assert not {"hand-axe", "bedroll", "sling"} & set(suggested)


def test_the_suggested_weapon_follows_the_style_and_the_purse(draft):
    draft.open("style").press("Marksmanship")
    suggested = wares(draft.open("equipment"))
    assert suggested[0] == "sling"
    assert "wicker-shield" not in suggested
