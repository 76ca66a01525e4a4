"""Whatever history the site accepted, it can import again."""

import pytest

from characters.engine.entries import Coin, CustomItem, Gain
from characters.engine.record import Record
from characters.engine.state import State, counter
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.reading import read_character
from characters.files.eda.writing import write_character
from characters.files.limits import MOST_HISTORY_BYTES
from characters.operations import ledger
from characters.operations.acting import Intent, Refusal
from characters.operations.history import record_entries
from tests.cast import BOOK, case, reloaded
from tests.long_histories import long_record

pytestmark = pytest.mark.slow


def comes_back(record):
    read = read_character(write_character(CharacterBundle(record)), BOOK)
    assert read.problems == ()
    assert (read.record.build.entries, read.record.state) == (record.build.entries, record.state)


def test_the_most_entries_with_undos_and_custom_items():
    comes_back(long_record(20_000))


@pytest.mark.parametrize("text", ["", "🗡" * 2000], ids=["most values", "most text"])
def test_the_most_bytes(text):
    figures = {"damage": 1, "defense": 1, "two_hands": True, "tool": True, "heavy": True}
    custom = CustomItem(name="X", kind="weapon", text=text, styles=tuple(BOOK.styles), **figures)
    bjorn = case("bjorn")
    build = bjorn.build.after()
    while build.size <= MOST_HISTORY_BYTES and len(build.entries) < 20_000:
        key = f"own-{len(build.entries)}"
        build.add(Gain(item=key, custom=custom, quantity=2, units=2, by="Player", note="Found"))
    state = State({counter("used", key): 1 for key in build.custom_items})
    comes_back(Record(build, state, bjorn.persona))


def test_the_site_adds_nothing_to_a_history_past_those_bytes(bjorn, owner, monkeypatch):
    monkeypatch.setattr(ledger, "MOST_HISTORY_BYTES", reloaded(bjorn).build.size)
    record_entries(bjorn, Intent(owner), [Coin(copper=1)])
    with pytest.raises(Refusal, match="This history is full"):
        record_entries(bjorn, Intent(owner), [Coin(copper=1)])
