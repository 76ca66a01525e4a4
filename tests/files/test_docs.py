"""The reference pages keep up with the format."""

import re
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from characters.engine.entries import ENTRY, CustomItem
from characters.engine.faults import BrokenRule
from characters.engine.state import PLAIN_COUNTERS, Subject
from characters.files.eda.layout import CharacterFile
from characters.files.eda.summary import summary_of
from rules.switches import Switches
from tests.cast import case
from tests.files.samples import read

DOCS = Path(__file__).parents[2] / "docs"
# A replay passes over "dependent", so no verdict holds it.
REPORTED_RULES = [rule for rule in get_args(BrokenRule) if rule != "dependent"]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        (
            "files",
            [key.name for shape in (CharacterFile, CustomItem, Switches) for key in fields(shape)],
        ),
        ("files", ENTRY.json_schema()["discriminator"]["mapping"]),
        ("files", [*PLAIN_COUNTERS, *(f"{s}:SLUG" for s in get_args(Subject))]),
        ("commands", [*REPORTED_RULES, *summary_of(case("bjorn").sheet)]),
    ],
    ids=["keys", "entries", "counters", "verdict"],
)
def test_every_name_is_described(page, names):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_example_is_a_legal_character():
    text = (DOCS / "files.md").read_text(encoding="utf-8")
    found = read(re.search(r"```json(.*?)```", text, re.DOTALL)[1].encode())
    assert (found.problems, found.record.sheet.attributes["str"].score.value) == ((), 71)
