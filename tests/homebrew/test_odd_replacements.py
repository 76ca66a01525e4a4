"""A replacement may keep nothing of the book's entry but its slug, and nothing may break."""

from dataclasses import replace
from random import Random

import pytest

from characters.engine.build import Build
from characters.engine.creation import with_opening
from characters.engine.homebrew import rules_change
from characters.engine.quick_start import roll_character
from characters.files.eda.ready_made import ready_mades
from characters.files.eda.recipes import recipes
from rules.homebrew import Pack, as_replacement, book_rules, kind_of, with_pack
from rules.reference.chapters import RulesInForce
from rules.reference.relations import sections_of
from rules.switches import Switches
from tests import cast
from tests.cast import BOOK

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", range(4))
def test_characters_stay_legal_and_can_be_rolled_when_entries_swap_their_contents(seed):
    dice, rules = Random(seed), list(book_rules(BOOK))
    swapped = []
    for original in rules:
        if dice.random() < 0.3 or getattr(original, "innate", False):
            other = dice.choice([rule for rule in rules if kind_of(rule) == kind_of(original)])
            swapped.append(as_replacement(replace(other, name=original.name, pack="p"), original))
    pack = Pack().with_rules(*swapped)
    book = with_pack(BOOK, pack)
    for record in (cast.case("bjorn-100-xp"), *dice.sample(list(ready_mades(BOOK).values()), 2)):
        after = rules_change(replace(record, build=stated(record.build)), BOOK, pack).after
        assert (after.sheet.faults, after.sheet.copper) == ([], record.sheet.copper)
        assert after.talent_statuses.keys() >= after.build.talents.keys()
    for _ in range(4):
        assert roll_character(book, recipes(), dice, Switches()).sheet.faults == []
    for rule in swapped:
        assert all(section.lines for section in sections_of(rule, RulesInForce(book, Switches())))


def stated(build):
    """A stored history states its opening purse."""
    return Build(build.book, build.origin, build.options, with_opening(build))
