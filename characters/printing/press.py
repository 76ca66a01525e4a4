"""This module queues work for the process that makes PDFs."""

import logging
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue

from django.conf import settings

from characters.caching import RecentValues
from characters.printing.jobs import Busy, Job, NoPango, Printed, PrintError, Progress, Work
from characters.printing.process import Crashed, Worker
from characters.printing.tray import PdfStore

logger = logging.getLogger(__name__)

BUSY = "Many sheets are being printed just now. Try again in a moment."
GONE = "That PDF is no longer here."
# Python seldom hands memory back, so a worker is replaced after a long document or a long life.
LONG_DOCUMENT = 12
PAGES_IN_A_LIFE = 2000
# A process that has said nothing of its Job for this long is taken to have ended.
SILENT_SECONDS = 20


class PdfQueue:
    """A PdfQueue hands work to one worker process, a job at a time, and caches the results.

    `tray` is the cache. `room` jobs may be queued, `waiters` requests may wait for them, and each
    job may take `seconds`.
    """

    def __init__(
        self, tray: PdfStore, *, room: int = 12, waiters: int = 7, seconds: float = 120
    ) -> None:
        self._store, self._room, self.seconds = tray, room, seconds
        # A wait in the queue ends before the proxy of docs/hosting.md would give up on it.
        self.patience = seconds + 20
        # Each waiter holds one of the server's threads. The default is six players and their GM.
        self._waiters = threading.BoundedSemaphore(waiters)
        self._pending: dict[str, Future[Printed]] = {}
        # These two stand in for the store when the disk is full.
        self._latest: RecentValues[Printed] = RecentValues(4)
        self._failures: RecentValues[str] = RecentValues(100)
        self._queue: SimpleQueue[Work | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self.worker: Worker | None = None

    def print(self, work: Work) -> Printed:
        """Wait for the result, or raise a PrintError. A full queue raises Busy at once."""
        if printed := self.made(work.digest):
            return printed
        if not self._waiters.acquire(blocking=False):
            raise Busy(BUSY)
        try:
            return self._start(work).result(self.patience)
        except TimeoutError:
            raise Busy(BUSY) from None
        finally:
            self._waiters.release()

    def made(self, digest: str) -> Printed | None:
        return self._latest.get(digest) or self._store.take(digest)

    def has(self, work: Work) -> bool:
        """Say whether this is made, or under way in any process."""
        return self._under_way(work.digest) is not None or self.made(work.digest) is not None

    def warm(self, job: Job) -> None:
        """Begin a PDF that may be asked for soon, unless that would keep others waiting."""
        if len(self._pending) < self._room / 4 and not self.made(job.digest):
            with suppress(Busy):
                self._start(job)

    def begin(self, job: Job) -> None:
        """Begin a Job unless some process has. `progress` tells what comes of it."""
        try:
            if not self.has(job):
                self._start(job)
        except Busy as busy:
            self._fail(job, busy)

    def progress(self, digest: str) -> Progress:
        """Say how far a Job is, or raise the PrintError that ended it. Asking begins nothing."""
        # In this order, a Job that ends meanwhile is found in one place or the next.
        under_way = self._under_way(digest)
        if printed := self.made(digest):
            return Progress(printed.pages, ready=True)
        if under_way:
            return under_way
        note = self._failures.get(digest) or self._store.noted(digest)
        kind, _, message = note.partition(" ")
        raise NoPango(message) if kind == NoPango.__name__ else PrintError(message or GONE)

    def close(self) -> None:
        """Finish what is queued and stop the worker."""
        if self._thread:
            self._queue.put(None)
            self._thread.join()
            self._thread = None
        self._stop_worker()

    def _under_way(self, digest: str) -> Progress | None:
        if (note := self._store.noted(digest, SILENT_SECONDS)).isdigit():
            return Progress(int(note))
        return Progress() if digest in self._pending else None

    def _start(self, work: Work) -> Future[Printed]:
        with self._lock:
            if work.digest not in self._pending:
                if len(self._pending) >= self._room:
                    raise Busy(BUSY)
                if self._thread is None:
                    self._thread = threading.Thread(target=self._run, name="pdf-queue", daemon=True)
                    self._thread.start()
                    threading.Thread(
                        target=self._heartbeat, args=[self._thread], daemon=True
                    ).start()
                self._store.note(work.digest, "0")
                self._pending[work.digest] = Future()
                self._queue.put(work)
            return self._pending[work.digest]

    def _heartbeat(self, running: threading.Thread) -> None:
        """Show other processes that this one lives, and delete the results that have expired."""
        while running.is_alive():
            for digest in list(self._pending):
                self._store.renew_note(digest)
            self._store.sweep()
            running.join(SILENT_SECONDS / 4)

    def _run(self) -> None:
        while work := self._queue.get():
            try:
                printed = self.made(work.digest) or self._make(work)
            except Exception as error:
                self._stop_worker()
                self._fail(work, failure := _reported(error))
                self._settle(work).set_exception(failure)
            else:
                self._settle(work).set_result(printed)

    def _fail(self, work: Work, failure: PrintError) -> None:
        note = self._failures.put(work.digest, f"{type(failure).__name__} {failure}")
        self._store.note(work.digest, note)

    def _settle(self, work: Work) -> Future[Printed]:
        with self._lock:
            return self._pending.pop(work.digest)

    def _make(self, work: Work) -> Printed:
        try:
            printed = self._try(work)
        except Crashed:
            # It may have died while idle, or of something other than this Work.
            logger.warning("The PDF worker stopped, and is being replaced.")
            self._stop_worker()
            printed = self._try(work)
        self._store.put(work.digest, printed)
        return self._latest.put(work.digest, printed)

    def _try(self, work: Work) -> Printed:
        note = partial(self._store.note, work.digest)
        note("0")
        self.worker = self.worker or Worker()
        printed = self.worker.make(work, self.seconds, lambda pages: note(str(pages)))
        if printed.pages > LONG_DOCUMENT or self.worker.pages_made > PAGES_IN_A_LIFE:
            self._stop_worker()
        return printed

    def _stop_worker(self) -> None:
        if self.worker:
            self.worker.stop()
            self.worker = None


def _reported(error: Exception) -> PrintError:
    if isinstance(error, PrintError):
        logger.log(logging.WARNING if isinstance(error, NoPango) else logging.ERROR, "%s", error)
        return error
    logger.error("The PDF worker could not be run.", exc_info=error)
    return PrintError("The PDF maker could not start. The host's log says why.")


_store = PdfStore(settings.DATA_DIR / "eda-printed")
pdf_queue = PdfQueue(_store)
# Large parties go here, so that no single sheet waits for one. Its worker ends with each document.
long_pdf_queue = PdfQueue(_store, room=4, waiters=1)

Press = PdfQueue
press = pdf_queue
long_press = long_pdf_queue
