"""Many tables at play at once, against one change at a time on an idle server.

At each table the GM and three players watch the party screen, and three their Play tab. Every five
seconds one of those three changes their HP, and the six other phones are told and fetch their page.
"""

import asyncio
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random
from statistics import median, quantiles

import psutil
import pytest

from tests.benchmarks.community import tables_at
from tests.benchmarks.measuring import cpu_seconds
from tests.benchmarks.phones import PATIENCE, SYNC_AFTER_TAP, Phone
from tests.coroutines import run_in_thread
from tests.postgres import throwaway_server
from tests.servers import Host

CHANGE_SECONDS = 5
ACTORS = 3
WORKERS = 2
MOST_SLOWDOWN = 3
# The search for the most tables goes from the target up to twice it, or down, in fifths of it.
STEPS = 5


@dataclass
class Evening:
    """Milliseconds from each tap to its showing on each other phone, and any errors."""

    delays: list = field(default_factory=list)
    errors: list = field(default_factory=list)
    changes: int = 0

    def slowdown(self, idle):
        return median(self.delays or [float("inf")]) / median(idle.delays)

    def holds(self, idle):
        return not self.errors and self.slowdown(idle) <= MOST_SLOWDOWN


class Table:
    def __init__(self, server, session, party, players):
        self.actors = [
            Phone(server, player["session"], f"/characters/{player['character']}/play/")
            for player in players[:ACTORS]
        ]
        watching = [session, *(player["session"] for player in players[ACTORS:])]
        self.phones = self.actors + [Phone(server, each, f"/parties/{party}/") for each in watching]
        self._turns = count()

    async def change(self, evening):
        turn, start = next(self._turns), time.perf_counter()
        actor = self.actors[turn % ACTORS]
        others = [phone for phone in self.phones if phone is not actor]
        revision = await actor.tap("-+"[turn // ACTORS % 2] + "hp")
        assert actor.shown_at[revision] > start, "The tap changed nothing."
        await asyncio.sleep(SYNC_AFTER_TAP)
        await actor.sync_copies()
        async with asyncio.timeout(PATIENCE):
            while not all(revision in phone.shown_at for phone in others):
                await asyncio.sleep(0.1)
        evening.delays += [(phone.shown_at[revision] - start) * 1000 for phone in others]
        evening.changes += 1


async def play(tables, moments):
    """Make a change at each of these (second, table), and wait until all have shown."""
    evening = Evening()

    async def change_at(second, table):
        await asyncio.sleep(second)
        await table.change(evening)

    changes = (change_at(*moment) for moment in moments)
    outcomes = await asyncio.gather(*changes, return_exceptions=True)
    listening = [phone.listening for table in tables for phone in table.phones]
    failures = [task.exception() for task in listening if task.done()]
    evening.errors = [repr(error) for error in failures + outcomes if error]
    return evening


def one_at_a_time(tables, changes):
    dice, turns = Random(0), zip(range(changes), cycle(tables))
    return play(tables, [(0.8 * turn + dice.uniform(0, 0.1), table) for turn, table in turns])


def all_at_once(tables, seconds):
    dice = Random(0)
    starts = [(dice.uniform(0, CHANGE_SECONDS), table) for table in tables]
    rounds = range(0, round(seconds), CHANGE_SECONDS)
    return play(tables, [(start + later, table) for start, table in starts for later in rounds])


async def seat(server, newcomers, closing):
    tables = [Table(server, **table) for table in newcomers]
    for table in tables:
        for phone in table.phones:
            closing.push_async_callback(phone.close)
        await asyncio.gather(*(phone.open() for phone in table.phones))
    return tables


def cpu_of_each(server):
    """The CPU seconds of this process, and then of each worker. PostgreSQL's are not counted."""
    workers = psutil.Process(server.process.pid).children()
    return [time.process_time(), *(cpu_seconds(worker.pid) for worker in workers)]


def wait_until_started(server):
    """A worker that is late gets no connections. Each is serving before it starts its PDF maker."""
    parent, deadline = psutil.Process(server.process.pid), time.monotonic() + 300
    while sum(bool(worker.children()) for worker in parent.children()) < WORKERS:
        assert time.monotonic() < deadline, server.output
        time.sleep(0.2)
    before = 0
    while (now := cpu_seconds(server.process.pid)) > before + 0.03:
        before = now
        time.sleep(1)


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def database(request, tmp_path):
    """Its name, and an installation that uses it."""
    if request.param == "SQLite":
        yield request.param, Host(tmp_path)
    else:
        with throwaway_server(fsync=True) as url:
            yield request.param, Host(tmp_path, {"EDA_DATABASE_URL": url})


def test_many_tables(database, report, pytestconfig):
    name, host = database
    target, seconds = (pytestconfig.getoption(option) for option in ("tables", "seconds"))
    step = max(target // STEPS, 1)
    waiting = tables_at(host, target)

    async def measure(server, closing):
        tables = await seat(server, waiting, closing)
        idle = await one_at_a_time(tables, round(seconds / 2))
        assert idle.errors == []
        before = cpu_of_each(server)
        evening = await all_at_once(tables, seconds)
        phones, *processes = (
            now - then for then, now in zip(before, cpu_of_each(server), strict=True)
        )

        what = f"{target} tables on {name}"
        report(f"{what}: errors", len(evening.errors), 0, " ".join(evening.errors[:1]))
        detail = f"{median(evening.delays):.0f} ms / {median(idle.delays):.0f} ms; "
        detail += f"p95 {quantiles(evening.delays, n=20)[-1]:.0f} ms"
        slowdown = evening.slowdown(idle)
        report(f"{what}: change to other device / idle", slowdown, MOST_SLOWDOWN, detail)
        cpu, busiest = sum(processes), max(processes)
        detail = f"{cpu / seconds:.0%} of a core, {busiest / seconds:.0%} in one worker; "
        detail += f"the phones took {phones / seconds:.0%}"
        report(f"{what}: the site's CPU per change, ms", 1000 * cpu / evening.changes, None, detail)

        async def holds(size):
            if size > len(tables):
                more = await asyncio.to_thread(tables_at, host, step, first=len(tables))
                tables.extend(await seat(server, more, closing))
            return (await all_at_once(tables[:size], seconds / 3)).holds(idle)

        held = target
        if evening.holds(idle):
            while held < 2 * target and await holds(held + step):
                held += step
        else:
            while (held := max(held - step, 0)) and not await holds(held):
                pass
        detail = f"in steps of {step}, up to {2 * target}"
        report(f"The most tables that hold on {name}", held, None, detail)

    async def measure_and_close(server):
        async with AsyncExitStack() as closing:
            await measure(server, closing)

    with host.serve("--workers", str(WORKERS)) as server:
        wait_until_started(server)
        run_in_thread(measure_and_close(server))
        assert "Traceback" not in server.output
