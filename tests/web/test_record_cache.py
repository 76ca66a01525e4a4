"""A cached Record is never stale, and the cache is bounded by what it holds."""

from contextlib import suppress
from datetime import datetime, timedelta, timezone

import pytest
from django.db import transaction

from characters.caching import RecentValues
from characters.engine.entries import Award
from characters.engine.play.tending import change_pool
from characters.operations.acting import Intent
from characters.operations.playing import play
from characters.queries import records
from tests import cast
from tests.parties.table import sheet_of, write


@pytest.mark.parametrize("awards", [[], [5], [5, 2]])
def test_entries_that_were_read_and_then_rolled_back_are_forgotten(bjorn, awards):
    before = sheet_of(bjorn).xp
    with suppress(InterruptedError), transaction.atomic():
        write(bjorn, Award(xp=100))
        assert sheet_of(bjorn).xp == before + 100
        raise InterruptedError
    write(bjorn, *(Award(xp=xp) for xp in awards))
    assert sheet_of(bjorn).xp == before + sum(awards)


@pytest.mark.parametrize("microsecond", [0, 120_000, 999_999])
def test_an_entry_is_read_back_with_its_time_and_words(owner, microsecond):
    at = datetime(2025, 6, 30, 23, 59, 1, microsecond, timezone(timedelta(hours=-7)))
    record = cast.grown(cast.case("bjorn"), Award(xp=1, at=at, by="Åsa", note='"龍" 🐉'))
    stored = cast.reloaded(cast.stored(owner, record))
    assert stored.build.entries[-1] == record.build.entries[-1]


def test_a_change_in_play_does_not_replay_the_history(bjorn):
    before = cast.reloaded(bjorn)
    play(bjorn, Intent(bjorn.owner), lambda record: change_pool(record, "hp", -3))
    after = cast.reloaded(bjorn)
    assert after.build is before.build
    assert after.sheet.vitals.hp == before.sheet.vitals.hp - 3


def test_a_long_history_takes_the_room_of_many_short_ones(owner, monkeypatch):
    room = RecentValues(3 * records.SHEET_SIZE, records.size_of)
    monkeypatch.setattr(records, "_cache", room)
    short, other = (cast.stored(owner, cast.case("bjorn")) for _ in range(2))
    long = cast.stored(owner, cast.grown(cast.case("bjorn"), *[Award(xp=1)] * records.SHEET_SIZE))
    first = cast.reloaded(short)
    cast.reloaded(other)
    assert cast.reloaded(short) is first
    cast.reloaded(long)
    assert cast.reloaded(short) is not first


def test_a_value_larger_than_the_whole_cache_is_given_back_and_not_kept():
    cache = RecentValues(3, len)
    cache.put("short", "ab")
    assert cache.put("long", "abcd") == "abcd"
    assert (cache.get("short"), cache.get("long")) == ("ab", None)
