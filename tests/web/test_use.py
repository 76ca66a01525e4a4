from characters.engine.entries import Buy


def test_one_torch_of_three_burns(tab):
    tab.has(Buy(item="torch-x3"))
    page = tab.open("gear").follow("Torch").follow("Use up").press("Use up")
    assert "Torch ×2" in page.text_of("#owned-torch-x3")


def test_no_more_is_used_than_is_owned(tab):
    page = tab.refuses(tab.propose("use", item="rations-1-day"), "Use up", units=6)
    assert "only 5 in the pack" in page.text
