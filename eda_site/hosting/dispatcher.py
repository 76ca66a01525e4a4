"""Hands waitress's requests to threads: one at a time, until one of them is slow.

Python runs one thread at once. Threads that answer side by side pass the interpreter to and fro at
every query, so that each answer takes as long as all of them, and a busy server falls behind.
"""

import logging
from collections import deque
from threading import Condition, Lock, Thread
from time import monotonic
from typing import Protocol

# Longer than a page takes. A request that lasts longer is waiting: for a PDF, or for the disk.
PATIENCE_SECONDS = 0.04
FAREWELL_SECONDS = 5

logger = logging.getLogger(__name__)


class Task(Protocol):
    def service(self) -> None: ...


class Dispatcher:
    """Waitress calls `add_task`. With no patience, every request begins at once."""

    def __init__(self, threads: int, patience: float) -> None:
        self._patience = patience
        self._lock = Lock()
        self._waiting: deque[Task] = deque()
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
                self._waiting.append(task)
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
            try:
                self._next_task(bell).service()
            except BaseException:
                logger.exception("A request could not be answered.")

    def _next_task(self, bell: Condition) -> Task:
        with self._lock:
            self._busy_since.pop(bell, None)
            self._finished.notify()
            self._resting.append(bell)
            while (delay := self._delay()) is None or delay > 0:
                bell.wait(delay)
            self._resting.remove(bell)
            self._busy_since[bell] = monotonic()
            task = self._waiting.popleft()
            if self._waiting:
                self._wake_one()
            return task

    def _delay(self) -> float | None:
        """Seconds until the next request may begin, if there is one."""
        if not self._waiting:
            return None
        if not self._busy_since:
            return 0
        return max(self._busy_since.values()) + self._patience - monotonic()

    def _wake_one(self) -> None:
        # The one that worked last has the warmest database connection.
        if self._resting:
            self._resting[-1].notify()
