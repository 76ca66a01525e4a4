import pytest

from characters.engine.creation import draft_gaps
from characters.files.eda.ready_made import ready_mades
from characters.operations.acting import Intent, Refusal
from characters.operations.quick_start import take_ready_made
from tests.cast import BOOK, case, reloaded
from tests.engine.making import changed


@pytest.mark.parametrize("heritage", BOOK.heritages)
def test_each_heritage_has_a_legal_character_with_a_story_and_a_weapon_in_style(heritage):
    record = ready_mades(BOOK)[heritage]
    sheet, choices = record.sheet, record.build.choices
    assert choices.heritage == heritage
    assert draft_gaps(record.build, record.persona) == sheet.faults == sheet.warnings == []
    assert record.build.memento in sheet.heritage.mementos
    assert record.persona.story
    assert (sheet.best_attack.is_held, sheet.best_attack.style.slug) == (True, choices.style)


def test_the_clansman_is_the_books_bjorn(owner):
    character = take_ready_made(Intent(owner), "clansman")
    assert not character.is_draft
    assert reloaded(character).sheet == case("bjorn").sheet


def test_one_that_a_new_price_has_broken_is_not_offered():
    offered = ready_mades(changed("items", "short-spear", price=9000))
    assert set(BOOK.heritages) - set(offered) == {"veteran"}


def test_an_unknown_one_is_refused(owner):
    with pytest.raises(Refusal, match="not on offer"):
        take_ready_made(Intent(owner), "pirate")
