"""`make bench` runs these. Each compares two measurements of one run, and prints what it found."""

import pytest

from tests.browser.conftest import browser_type_launch_args  # noqa: F401

_lines = []


@pytest.fixture
def report():
    """`report(what, figure, most)` shows a ratio at the end, and fails the test if it is over."""
    missed = []

    def note(what, figure, most=None):
        target = "" if most is None else f"  (at most {most})"
        _lines.append(f"{figure:10.3f}  {what}{target}")
        if most is not None and figure > most:
            missed.append(_lines[-1])

    yield note
    assert missed == []


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("figures")
    for line in _lines:
        terminalreporter.line(line)
