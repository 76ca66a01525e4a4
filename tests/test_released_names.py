"""A program that was written against a release finds the names that it uses."""

from importlib import import_module
from pathlib import Path

import pytest

from characters.engine.build import Build
from characters.engine.choices import Choices
from characters.engine.record import Record
from characters.files.eda.layout import published_schema
from tests.cast import BOOK

pytestmark = pytest.mark.slow

# Each line is a module, and then names that a release offered in it. Lines are only added to.
RELEASED = Path(__file__).parent / "cases" / "released_names.txt"


def is_importable(module, name):
    return hasattr(import_module(module), name) or import_module(f"{module}.{name}")


def test_every_released_name_still_imports():
    for module, *names in map(str.split, RELEASED.read_text().splitlines()):
        for name in names:
            assert is_importable(module, name)


def test_a_record_answers_to_the_released_name_of_its_talent_statuses():
    record = Record(Build(BOOK, Choices()))
    assert record.prospects is record.talent_statuses


def test_the_schema_calls_a_journal_entry_what_it_was_published_as():
    schema = published_schema()
    assert schema["properties"]["journal"]["items"] == {"$ref": "#/$defs/Jotting"}
    assert set(schema["$defs"]["Jotting"]["properties"]) == {"date", "title", "text"}
