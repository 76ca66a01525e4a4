"""A file states version 2 only if the first release would refuse it or misread it."""

import json
from dataclasses import replace

import pytest

from characters.files.eda.homebrew import SharedPack, write_pack
from characters.files.eda.writing import write_character
from characters.files.portraits import as_portrait, data_url
from characters.marrow.files import writing as marrow_writing
from rules.effects import Note
from rules.homebrew import Pack
from rules.switches import Switches
from tests.cast import BOOK
from tests.files.samples import file_of, picture, read
from tests.homebrew.brews import FEN, SLIPPERY
from tests.marrow import cast as marrow

PORTRAIT = {"portrait": data_url(as_portrait(picture()))}
CROPPED = PORTRAIT | {"portrait_crop": {"zoom": 200}}
FEROCITY = {"slug": "tribal-ferocity", "name": "Fury", "tier": 1, "cost": "Passive"}
AXE = {"do": "buy", "item": "hand-axe"}


@pytest.mark.parametrize(
    ("keys", "version"),
    [
        ({}, 1),
        (PORTRAIT, 1),
        ({"state": {"hp-lost": 3, "condition:prone": 1}}, 1),
        ({"story": "epitaph"}, 1),
        (CROPPED, 2),
        ({"epitaph": "He tried."}, 2),
        ({"state": {"mounted": 1}}, 2),
        ({"history": [{"do": "start", "copper": 6000, "npc": True}, AXE]}, 2),
        ({"homebrew": {"talents": [FEROCITY | {"tags": ["clansman"]}]}}, 2),
    ],
)
def test_a_characters_version(keys, version):
    assert json.loads(write_character(read(file_of(**keys))))["version"] == version


@pytest.mark.parametrize(("keys", "version"), [(PORTRAIT, 1), (CROPPED, 2)])
def test_a_marrow_characters_version(keys, version):
    assert json.loads(marrow_writing.write_character(marrow.read(**keys)))["version"] == version


def noted(**keys):
    note = Note(targets=("hp",), text="In mud", **keys)
    return FEN.with_rules(replace(SLIPPERY, effects=(note,)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pack", "version"),
    [
        (noted(amount=5).hiding({"talent:dodge"}), 1),
        (noted(automatic=True), 2),
        (FEN.with_rules(replace(SLIPPERY, slug="endurance-training")), 2),
        (FEN.with_rules(replace(BOOK.creatures["gray-wolf"], slug="fen-wolf")), 2),
        (Pack(hidden=frozenset({"creature:gray-wolf"})), 2),
    ],
)
def test_a_packs_version(pack, version):
    assert json.loads(write_pack(SharedPack("Fen", Switches(), pack)))["version"] == version
