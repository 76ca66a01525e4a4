from characters.engine.entries import Drop


def test_a_sale_brings_the_price_that_was_got_and_empties_the_hand(tab):
    tab.open("gear").follow("Hand Axe").follow("Sell").press("Sell", copper="14.5")
    assert (tab.build.copper, tab.sheet.best_attack.weapon.name) == (3050, "Fist")


def test_a_sale_needs_a_price(tab):
    page = tab.refuses(tab.propose("sell", item="hand-axe"), "Sell")
    assert page.text_of("#id_copper_error")


def test_what_went_in_another_tab_cannot_be_sold(tab):
    old = tab.propose("sell", item="hand-axe")
    tab.has(Drop(item="hand-axe"))
    assert "none in the pack" in tab.refuses(old, "Sell", copper="5").text


def test_a_sale_names_the_price_in_the_book(tab):
    assert "The book's price is 30 sp." in tab.propose("sell", item="hand-axe").text
