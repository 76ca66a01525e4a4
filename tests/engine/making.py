"""Short ways to make and question characters. Unless a test says otherwise, it is about Bjorn:

lineage A (STR 70, AGI 65, LOG 60, INS 40, CHA 60, CON 65), a Clansman with Tribal Ferocity and
60 sp, trained in Survival, Intimidate, Athletics, Warfare, Perception and One-Handed.
"""

from dataclasses import replace

from characters.engine.advancement import quote, quote_all
from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.entries import Gain, Grant, Learn
from characters.engine.sheet import derive
from characters.engine.state import State
from rules.switches import Switches
from tests.cast import BOOK

BJORN = Choices(
    lineage="a",
    heritage="clansman",
    talent="tribal-ferocity",
    skills=("athletics", "warfare", "perception"),
    style="one-handed",
)
COMMONER = {
    "heritage": "commoner",
    "talent": "weather-wise",
    "skills": ("bluff", "riding", "barter"),
}


def made(*entries, xp=0, book=BOOK, switches=None, **choices):
    options = Switches(starting_xp=xp, **switches or {})
    return then(Build(book, replace(BJORN, **choices), options), *entries)


def then(build, *entries):
    """The Build after these entries, each of which must be allowed."""
    build, quotes = quote_all(build, entries)
    assert [reason.message for judged in quotes for reason in judged.reasons] == []
    return build


def learn(*talents):
    return [Learn(talent=talent) for talent in talents]


def granted(*talents):
    return [Grant(talent=talent) for talent in talents]


def against(build, entry):
    """The rules that the entry breaks."""
    return [reason.rule for reason in quote(build, entry).reasons]


def why_not(build, entry):
    return [reason.message for reason in quote(build, entry).reasons]


def sheet_of(build, *equipped, state=None):
    """The sheet with these things equipped, after finding those that the character lacks."""
    build = then(build, *(Gain(item=key) for key in equipped if not build.units_of(key)))
    return derive(build, State({f"equipped:{key}": 1 for key in equipped} | (state or {})))


def score(build, skill):
    return derive(build).trainable[skill].score.value


def attack(sheet, key):
    return next(line for line in sheet.attacks if line.id == key)


def parts(number):
    return [(part.label, part.amount) for part in number.parts]


def sources(number):
    return [remark.source for remark in number.all_remarks]


def changed(kind, slug, book=BOOK, **fields):
    """The book with one rule changed."""
    rules = getattr(book, kind)
    return replace(book, **{kind: {**rules, slug: replace(rules[slug], **fields)}})
