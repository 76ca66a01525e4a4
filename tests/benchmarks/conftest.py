"""`make bench` runs these. Each compares two measurements of one run, and prints what it found."""

from pathlib import Path

import pytest

from tests.browser.conftest import browser_type_launch_args  # noqa: F401

_rows = []


def pytest_addoption(parser):
    parser.addoption("--tables", type=int, default=50, help="how many tables must hold")
    parser.addoption("--seconds", type=float, default=30, help="how long they play")


def pytest_collection_modifyitems(items):
    """A benchmark may take as long as it needs."""
    for test in items:
        if test.path.is_relative_to(Path(__file__).parent):
            test.add_marker(pytest.mark.timeout(0))


@pytest.fixture
def report():
    """`report(what, figure, most, detail)` adds a row to the table, and fails if it is over."""
    missed = []

    def note(what, figure, most=None, detail=""):
        is_over = most is not None and figure > most
        target = "" if most is None else f"{most}{', **missed**' if is_over else ''}"
        _rows.append(f"| {what} | {figure:.3g} | {target} | {detail} |")
        if is_over:
            missed.append(_rows[-1])

    yield note
    assert missed == []


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("figures, for docs/performance.md")
    for line in ["| Measure | Figure | At most | From |", "|---|--:|--:|---|", *_rows]:
        terminalreporter.line(line)
