import shutil

from characters.engine.entries import Learn
from eda_site.paths import FIXTURES
from rules.loading import load_book
from tests.rules.editing import edit


def test_a_new_name_and_a_new_price_take_nothing_from_a_character(tab, draft, tmp_path):
    tab.has(Learn(talent="endurance-training"), xp=5)
    folder = shutil.copytree(FIXTURES, tmp_path / "fixtures")
    edit(folder, "talents", "endurance-training", name="Long Wind")
    edit(folder, "items", "hand-axe", price=5000)
    load_book(folder)
    page = tab.open("sheet")
    assert "Long Wind" in page.text
    assert (tab.sheet.vitals.max_hp.value, tab.sheet.copper, tab.sheet.faults) == (70, 1600, [])
    # A draft has paid for nothing yet.
    assert "4 sp more than your purse" in draft.open("review").text
