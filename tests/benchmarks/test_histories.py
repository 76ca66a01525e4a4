"""Replaying a history and undoing an entry cost no more than the history's length calls for."""

from functools import partial
from statistics import median
from time import process_time

import pytest

from characters.engine.advancement import quote, replay
from characters.engine.entries import Buy, Undo
from characters.engine.revising import ways_to_undo
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.reading import read_character
from characters.files.eda.writing import write_character
from tests.cast import BOOK, stored
from tests.long_histories import long_record
from tests.web.doing import Tab

SHORT, LONG = 1000, 10_000
ROUNDS = 5


@pytest.fixture(scope="module")
def records():
    return {entries: long_record(entries) for entries in (SHORT, LONG)}


def milliseconds(action, times=1):
    start = process_time()
    for _ in range(times):
        action()
    return (process_time() - start) * 1000 / times


def compare(report, what, most, measure):
    """`measure` gives the CPU time of one round, for a length of history."""
    rounds = [(measure(SHORT), measure(LONG)) for _ in range(ROUNDS)]
    short, long = map(median, zip(*rounds, strict=True))
    detail = f"{long:.3g} ms / {short:.3g} ms"
    report(f"{what}, with {LONG:,} history entries / with {SHORT:,}", long / short, most, detail)


def test_replay(records, report):
    def measure(entries):
        build = records[entries].build
        return milliseconds(partial(replay, BOOK, build.origin, build.options, build.entries))

    compare(report, "A replay", 12, measure)


def test_reading_a_file(records, report):
    files = {
        entries: write_character(CharacterBundle(record)) for entries, record in records.items()
    }
    compare(
        report,
        "Reading a file",
        12,
        lambda entries: milliseconds(partial(read_character, files[entries], BOOK)),
    )


def test_judging_an_undo(records, report):
    def measure(entries):
        build = records[entries].build
        last = len(build.entries) - 1
        assert quote(build, Undo(entries=(last,))).allowed
        return milliseconds(partial(ways_to_undo, build, [last]), times=100)

    compare(report, "Judging an undo", 2, measure)


def test_an_undo_through_its_form(records, owner, report):
    tabs = {entries: Tab(stored(owner, record)) for entries, record in records.items()}

    def measure(entries):
        tab = tabs[entries]
        tab.has(Buy(item="bedroll"))
        place = len(tab.build.entries) - 1
        address, values = tab.propose("undo", entry=place).form("Undo")
        spent = milliseconds(partial(tab.client.post, address, values, follow=True))
        assert place in tab.build.undone
        return spent

    compare(report, "An undo and the History page after it", 2, measure)
