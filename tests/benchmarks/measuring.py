"""Time and memory of real processes."""

import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import median

import psutil

MEGABYTE = 1024 * 1024


def family(pid):
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(pid):
    """Of a process and all that it has started, living or ended."""
    total = 0
    for process in family(pid):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def cpu_milliseconds(pid):
    """Of one process, and far finer than `cpu_seconds`."""
    # What clock_getcpuclockid(3) gives on Linux, and Python does not offer.
    return time.clock_gettime(~pid << 3 | 2) * 1000


def megabytes(processes, kind="rss"):
    """`rss` counts a shared page in every process that maps it. `pss` divides it among them."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            total += getattr(memory, kind, memory.uss)
    return total / MEGABYTE


@dataclass
class Stopwatch:
    """Rounds of one thing, in milliseconds: by the clock, and in the CPU time of `pid`'s family."""

    pid: int
    clock: list = field(default_factory=list)
    cpu: list = field(default_factory=list)

    def time(self, action, *arguments):
        cpu, clock = cpu_seconds(self.pid), time.perf_counter()
        result = action(*arguments)
        self.clock.append((time.perf_counter() - clock) * 1000)
        self.cpu.append((cpu_seconds(self.pid) - cpu) * 1000)
        return result

    @property
    def median(self):
        return median(self.clock)

    @property
    def median_cpu(self):
        return median(self.cpu)


class Samples:
    """What each kind of request costs a server, in milliseconds of CPU time and by the clock."""

    def __init__(self, server):
        self._pid = server.process.pid
        self._cpu, self._clock = defaultdict(list), defaultdict(list)

    def time(self, kind, action, *arguments, **keywords):
        cpu, clock = cpu_milliseconds(self._pid), time.perf_counter()
        action(*arguments, **keywords)
        self._clock[kind].append((time.perf_counter() - clock) * 1000)
        # The server tidies up after its answer, and the next request must not pay for that.
        time.sleep(0.001)
        self._cpu[kind].append(cpu_milliseconds(self._pid) - cpu)

    @property
    def kinds(self):
        return list(self._cpu)

    def cpu(self, kind):
        return median(self._cpu[kind])

    def clock(self, kind):
        return median(self._clock[kind])

    def report(self, report, kind, most, against="`/healthz`"):
        """The worse of the two ratios counts."""
        cpu, clock = (measure(kind) / measure(against) for measure in (self.cpu, self.clock))
        times = f"{self.clock(kind):.2f} ms / {self.clock(against):.2f} ms"
        detail = f"CPU {cpu:.1f}; clock {clock:.1f}, {times}"
        report(f"{kind} / {against}", max(cpu, clock), most, detail)

    def time_healthz(self, device):
        """In a row, where it is at its quickest."""
        for _ in range(9):
            self.time("`/healthz`", device.open, "/healthz", "ok")
