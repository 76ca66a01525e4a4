"""Every row of the book's tables, kept apart from the fixtures so that a slip in one is caught."""

import csv
from pathlib import Path

import pytest

from rules.book import Requirement
from tests.cast import BOOK

TABLES = sorted(Path(__file__).with_name("figures").glob("*.csv"))


def cell(value):
    match value:
        case None:
            return ""
        case Requirement():
            return f"{value.attribute} {value.above}"
        case tuple():
            return " ".join(sorted(value))
        case dict():
            return " ".join(str(value[attribute]) for attribute in BOOK.attributes)
    return str(value)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.stem)
def test_the_fixtures_have_the_books_figures(table):
    columns, *rows = csv.reader(table.read_text().splitlines())
    rules = getattr(BOOK, table.stem).values()
    ours = [[cell(getattr(rule, column)) for column in columns] for rule in rules]
    assert sorted(ours) == sorted(rows)
