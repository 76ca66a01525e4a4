"""Time and memory of real processes."""

import time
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
