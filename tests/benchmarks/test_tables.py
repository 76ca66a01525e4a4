"""Many tables at play at once, against the same requests on an idle server.

At each table the GM and three players watch the party screen, and three their Play tab. All seven
poll as `polling.js` does. Every five seconds one of those three changes their HP.
"""

import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from statistics import median, quantiles

from tests.benchmarks.community import tables_at
from tests.benchmarks.devices import Table
from tests.benchmarks.measuring import cpu_milliseconds
from tests.servers import ROOT, Host

TABLES = 25
FEWER_TABLES, MORE_TABLES = (20, 15, 10, 5), (30, 35, 40, 50, 60)
SCRIPT = (ROOT / "static/js/polling.js").read_text()
POLL_SECONDS = int(re.search(r"POLL_MS = (\d+)", SCRIPT)[1]) / 1000
CHANGE_SECONDS = 5
ACTORS = 3
MOST_SLOWDOWN = 3


class Evening:
    """Milliseconds by the clock for each kind of request, and any errors."""

    def __init__(self):
        self.times, self.errors = defaultdict(list), []

    def time(self, kind, action, *arguments):
        start = time.perf_counter()
        try:
            result = action(*arguments)
        except Exception as error:
            self.errors.append(f"{kind}: {error!r}")
            return None
        self.times[kind].append((time.perf_counter() - start) * 1000)
        return result

    def slowdown(self, idle, kind):
        return median(self.times[kind]) / median(idle.times[kind])

    def holds(self, idle):
        return not self.errors and all(self.slowdown(idle, k) <= MOST_SLOWDOWN for k in idle.times)


class Seat:
    def __init__(self, device, kind, path, turn=None):
        self.device, self.kind, self.path, self.turn = device, kind, path, turn
        self._changes = count()

    def poll(self, evening):
        if evening.time("poll", self.device.has_news):
            evening.time(self.kind, self.device.open, self.path)

    def change(self, evening):
        evening.time("change", self.device.step_hp, "-+"[next(self._changes) % 2])
        evening.time(self.kind, self.device.open, self.path)

    def play(self, evening, next_poll, next_change, end):
        while (due := min(next_poll, next_change)) < end:
            time.sleep(max(0, due - time.monotonic()))
            if due == next_change:
                self.change(evening)
                next_change += ACTORS * CHANGE_SECONDS
            else:
                self.poll(evening)
                next_poll = time.monotonic() + POLL_SECONDS


def take_seats(table):
    actors, watchers = table.players[:ACTORS], [table, *table.players[ACTORS:]]
    seats = [Seat(p, "Play tab", f"{p.sheet}play/", turn) for turn, p in enumerate(actors)]
    seats += [Seat(device, "party screen", table.screen) for device in watchers]
    for seat in seats:
        seat.device.open(seat.path)
    return seats


def one_at_a_time(seats):
    evening = Evening()
    for turn in range(30):
        seats[turn % ACTORS].change(evening)
        for seat in seats:
            seat.poll(evening)
    return evening


def all_at_once(tables, seconds):
    evening, dice, start = Evening(), Random(0), time.monotonic() + 0.5
    end, playing = start + seconds, []
    with ThreadPoolExecutor(sum(map(len, tables))) as pool:
        for seats in tables:
            first = start + dice.uniform(0, CHANGE_SECONDS)
            for seat in seats:
                change = end if seat.turn is None else first + seat.turn * CHANGE_SECONDS
                poll = start + dice.uniform(0, POLL_SECONDS)
                playing.append(pool.submit(seat.play, evening, poll, change, end))
    for seat in playing:
        seat.result()
    return evening


def test_many_tables(tmp_path, report, pytestconfig):
    host, seconds = Host(tmp_path), pytestconfig.getoption("seconds")
    waiting = tables_at(host, TABLES)
    with host.serve() as server:
        tables = [take_seats(Table(server, **waiting[0]))]
        idle = one_at_a_time(tables[0])
        assert idle.errors == []
        tables += [take_seats(Table(server, **table)) for table in waiting[1:]]
        cpu = cpu_milliseconds(server.process.pid)
        evening = all_at_once(tables, seconds)
        busy = (cpu_milliseconds(server.process.pid) - cpu) / 1000 / seconds

        sent = sum(map(len, evening.times.values()))
        what = f"{TABLES} tables for {seconds:g} s"
        detail = f"{sent:,} requests, {busy:.0%} of a core {' '.join(evening.errors[:1])}"
        report(f"{what}: errors", len(evening.errors), 0, detail.strip())
        for kind, quiet in idle.times.items():
            times = evening.times[kind]
            detail = f"{median(times):.1f} ms / {median(quiet):.1f} ms; "
            detail += f"p95 {quantiles(times, n=20)[-1]:.0f} ms"
            report(f"{what}: {kind} / idle", evening.slowdown(idle, kind), MOST_SLOWDOWN, detail)

        held = TABLES if evening.holds(idle) else 0
        for size in MORE_TABLES if held else ():
            newcomers = tables_at(host, size - held, first=held)
            tables += [take_seats(Table(server, **table)) for table in newcomers]
            if not all_at_once(tables, seconds / 3).holds(idle):
                break
            held = size
        if not held:
            holding = (n for n in FEWER_TABLES if all_at_once(tables[:n], seconds / 3).holds(idle))
            held = next(holding, 0)
        tried = ", ".join(map(str, sorted((*FEWER_TABLES, TABLES, *MORE_TABLES))))
        report("The most tables that hold", held, None, f"of {tried}")
