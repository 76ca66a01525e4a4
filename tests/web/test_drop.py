def test_a_dropped_thing_is_gone_with_no_refund(tab):
    page = tab.open("gear").follow("Bedroll").follow("Drop").press("Drop")
    assert not page.html.select("#owned-bedroll")
    assert tab.build.copper == 1600
    assert tab.open("possession", "bedroll").status == 404


def test_even_the_memento_can_be_dropped_and_an_undo_brings_it_back(tab):
    before = tab.sheet
    page = tab.propose("drop", item="memento").press("Drop")
    assert not any(owned.is_memento for owned in tab.sheet.gear)
    page.follow("Undo").press("Undo")
    assert tab.sheet == before
