"""Hands waitress's requests to threads: one at a time, until one of them is slow.

Python runs one thread at once. Threads that answer side by side pass the interpreter to and fro at
every query, so that each answer takes as long as all of them, and a busy server falls behind.
"""

import logging
from threading import Condition, Lock, Thread
from time import perf_counter
from typing import NamedTuple, Protocol

# Longer than a page takes. A request that lasts longer is waiting: for a PDF, or for the disk.
PATIENCE_SECONDS = 0.04
FAREWELL_SECONDS = 5
MOST_ERRANDS = 10_000

logger = logging.getLogger(__name__)


class Task(Protocol):
    @property
    def errand(self) -> int:
        """The same for requests that ask the same thing."""

    def service(self) -> None: ...


class _Waiting(NamedTuple):
    task: Task
    errand: int
    since: float
    expected: float


class Dispatcher:
    """Waitress calls `add_task`. With no patience, every request begins at once.

    Next comes the request that has waited longest for its size, so that a poll does not queue
    behind a row of pages, and no page waits for ever.
    """

    def __init__(self, threads: int, patience: float) -> None:
        self._patience = patience
        self._lock = Lock()
        self._waiting: list[_Waiting] = []
        self._last_took: dict[int, float] = {}
        # A thread is known by the bell that wakes it.
        self._resting: list[Condition] = []
        self._busy_since: dict[Condition, float] = {}
        self._is_open = True
        self._finished = Condition(self._lock)
        for number in range(threads):
            Thread(target=self._work, name=f"requests-{number}", daemon=True).start()

    def add_task(self, task: Task) -> None:
        with self._lock:
            if self._is_open:
                expected = self._last_took.get(errand := task.errand, PATIENCE_SECONDS / 2)
                self._waiting.append(_Waiting(task, errand, perf_counter(), expected))
            if len(self._waiting) == 1:
                self._wake_one()

    def shutdown(self) -> None:
        """Begin no more, and give the requests under way a moment to finish."""
        with self._lock:
            self._is_open = False
            self._waiting.clear()
            self._finished.wait_for(lambda: not self._busy_since, FAREWELL_SECONDS)

    def _work(self) -> None:
        bell = Condition(self._lock)
        while True:
            chosen = self._next(bell)
            start = perf_counter()
            try:
                chosen.task.service()
            except BaseException:
                logger.exception("A request could not be answered.")
            self._remember(chosen.errand, perf_counter() - start)

    def _remember(self, errand: int, seconds: float) -> None:
        with self._lock:
            if len(self._last_took) >= MOST_ERRANDS:
                self._last_took.clear()
            self._last_took[errand] = min(max(seconds, 0.001), PATIENCE_SECONDS)

    def _next(self, bell: Condition) -> _Waiting:
        with self._lock:
            self._busy_since.pop(bell, None)
            self._finished.notify()
            self._resting.append(bell)
            while (delay := self._delay()) is None or delay > 0:
                bell.wait(delay)
            self._resting.remove(bell)
            self._busy_since[bell] = now = perf_counter()
            chosen = max(self._waiting, key=lambda each: (now - each.since) / each.expected)
            self._waiting.remove(chosen)
            if self._waiting:
                self._wake_one()
            return chosen

    def _delay(self) -> float | None:
        """Seconds until the next request may begin, if there is one."""
        if not self._waiting:
            return None
        if not self._busy_since:
            return 0
        return max(self._busy_since.values()) + self._patience - perf_counter()

    def _wake_one(self) -> None:
        # The one that worked last has the warmest database connection.
        if self._resting:
            self._resting[-1].notify()
