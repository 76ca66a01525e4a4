import pytest

from tests.web.forms import open_page

pytestmark = pytest.mark.usefixtures("book")


def names(client, kind, /, **query):
    page = open_page(client, f"/rules/{kind}/", **query)
    return [link.get_text() for link in page.html.select("tbody th a")]


def test_a_talent_shows_its_lists_what_it_needs_and_what_it_opens(client):
    text = open_page(client, "/rules/talents/disguise-mastery/").text_of("main")
    assert "Disguise at 50 or more." in text
    assert "By the Noble list: one of its tier 1 talents." in text
    assert "Or by the Outcast list: one of its tier 1 talents." in text
    assert "Noble, tier 3: Dirge of Despair, Heirloom Relic, Right of Passage, Siren's Call" in text
    assert "Our ruling: Two prerequisites" in text


def test_an_item_shows_the_least_score_and_its_price(client):
    text = open_page(client, "/rules/items/hand-axe/").text_of(".figures dd")
    assert text == "Weapon 30 sp 6 One-Handed, Throwing STR 51+"


def test_filters_narrow_a_table_together(client):
    assert len(names(client, "talents")) == 172
    assert len(names(client, "talents", tier="4")) == 11
    assert names(client, "talents", tier="4", list="noble") == [
        "Harbinger's Lament",
        "Inspiring Presence",
    ]
    assert names(client, "talents", tier="4", q="lament") == ["Harbinger's Lament"]


def test_a_heritage_found_by_its_trait_and_mementos_too_has_one_row(client):
    assert names(client, "heritages", q="clansman") == ["Clansman"]


def test_a_table_sorts_by_number_with_empty_cells_last(client):
    cheapest = names(client, "items", kind="weapon", sort="price")
    dearest = names(client, "items", kind="weapon", sort="-price")
    assert (cheapest[0], cheapest[-1]) == ("Sling", "Fist")
    assert (dearest[0], dearest[-1]) == ("Great Sword", "Fist")


def test_a_heading_keeps_the_filters_and_turns_the_order_round(client):
    page = open_page(client, "/rules/items/", kind="shield", sort="price")
    assert page.html.select_one("#by-price")["href"] == "?kind=shield&sort=-price"


def test_a_table_ignores_what_it_cannot_read(client):
    assert names(client, "talents", tier="9", sort="-", list="\0") == names(client, "talents")


@pytest.mark.parametrize("path", ["talents/nope/", "combat/nope/", "rulings/nope/", "nope/"])
def test_what_is_not_in_the_rules_is_not_found(client, path):
    assert client.get(f"/rules/{path}").status_code == 404


def test_reading_takes_one_query_and_signs_nobody_in(client, django_assert_num_queries):
    client.get("/rules/")
    for path in ("", "talents/", "skills/survival/", "rulings/", "search/?q=axe"):
        with django_assert_num_queries(1):
            assert client.get(f"/rules/{path}").status_code == 200
    assert "sessionid" not in client.cookies


def test_a_talent_has_a_price_and_an_action(client, book):
    page = open_page(client, "/rules/talents/endurance-training/")
    assert "Price 5 XP Action Passive" in page.text_of("dt, dd")
