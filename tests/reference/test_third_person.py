"""A creature's effects are told of it, and never to the reader."""

import re

from rules.effects import Note
from rules.reference.links import plain
from rules.reference.stat_blocks import tell_creature
from rules.reference.third_person import tell_of_creature
from tests.cast import BOOK


def test_no_creatures_effect_says_you():
    told = " ".join(
        plain(doing)
        for creature in BOOK.creatures.values()
        for lines in tell_creature(BOOK, creature).sections.values()
        for line in lines
        for doing in line.doings
    )
    assert not re.search(r"\byou", told, re.IGNORECASE)
    assert "Happens when its attack hits, at an enemy: it regains 3 HP." in told
    assert "Happens when its turn begins, if it is hurt" in told


def test_a_note_stays_as_its_author_typed_it():
    (told,) = tell_of_creature(BOOK, (Note(targets=("damage",), amount=2, text="if you flee"),))
    assert plain(told) == "On Damage: if you flee. The GM ticks it where it applies."
