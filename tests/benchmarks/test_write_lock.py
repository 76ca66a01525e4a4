"""One party goes on tapping while somebody else imports a large archive, on SQLite."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import pytest

from characters.engine.entries import MOST_ENTRIES
from characters.files.eda.dossier import CharacterBundle
from characters.files.eda.writing import write_character
from tests.benchmarks.community import adventurer, tables_at
from tests.benchmarks.devices import Device, Table
from tests.files.samples import archive_of
from tests.servers import Host

# At this many times an idle tap, the wait is about one round trip on a phone.
MOST = 20


def timed_tap(player, number):
    start = time.perf_counter()
    player.step_hp("-+"[number % 2])
    took = time.perf_counter() - start
    time.sleep(0.05)
    return took * 1000


def import_all(device, archive, count):
    """Send what the pages send, until the last character is in."""
    address, fields = device.upload("/import/", "all.zip", archive), {"take": list(range(count))}
    while fields:
        page = device.post(address, expected={200, 302}, **fields).decode()
        fields = dict(re.findall(r'name="([a-z_-]+\d+)"\s+value="(\w+)"', page))
    device.open("/", f"Imported {count} characters")


@pytest.mark.parametrize(("count", "entries"), [(1000, 20), (10, 2500), (2, MOST_ENTRIES)])
def test_taps_during_an_import(tmp_path, report, count, entries):
    host = Host(tmp_path)
    [seated] = tables_at(host, 1, 20)
    file = write_character(CharacterBundle(record=adventurer(0, 3, entries)))
    archive = archive_of(*((f"{n}.eda.json", file) for n in range(count)))
    with host.serve() as server, ThreadPoolExecutor(1) as pool:
        player = Table(server, **seated).players[0]
        idle = median(timed_tap(player, n) for n in range(20))
        importing = pool.submit(import_all, Device(server, seated["session"]), archive, count)
        taps = []
        while not importing.done():
            taps.append(timed_tap(player, len(taps)))
        importing.result()
    what = f"The slowest tap while {count:,} characters of {entries:,} entries come in / idle"
    detail = f"{max(taps):.0f} ms / {idle:.0f} ms; median {median(taps):.0f} ms"
    report(what, max(taps) / idle, MOST, detail)
