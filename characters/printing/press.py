"""The queue in front of the worker."""

import logging
import threading
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue

from django.conf import settings

from characters.caching import RecentValues
from characters.printing.jobs import Busy, Job, NoPango, Printed, PrintError, Progress, Work
from characters.printing.process import Crashed, Worker
from characters.printing.tray import Tray

logger = logging.getLogger(__name__)

BUSY = "Many sheets are being printed just now. Try again in a moment."
# Python seldom hands memory back, so a worker is replaced after a long document or a long life.
LONG_DOCUMENT = 12
PAGES_IN_A_LIFE = 2000
# A process that has said nothing of its Job for this long is taken to have ended.
SILENT_SECONDS = 20


class Press:
    def __init__(
        self, tray: Tray, *, room: int = 12, waiters: int = 7, seconds: float = 120
    ) -> None:
        self._tray, self._room, self.seconds = tray, room, seconds
        # A wait in the queue ends before the proxy of docs/hosting.md would give up on it.
        self.patience = seconds + 20
        # A table of six and their GM. Whoever waits holds one of the server's threads.
        self._waiters = threading.BoundedSemaphore(waiters)
        self._pending: dict[str, Future[Printed]] = {}
        # For when the disk is full.
        self._latest: RecentValues[Printed] = RecentValues(4)
        self._queue: SimpleQueue[Work | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self.worker: Worker | None = None

    def print(self, work: Work) -> Printed:
        """Wait for the result. Raises a PrintError: Busy at once, if there is no room."""
        if printed := self._made(work):
            return printed
        if not self._waiters.acquire(blocking=False):
            raise Busy(BUSY)
        try:
            return self._start(work).result(self.patience)
        except TimeoutError:
            raise Busy(BUSY) from None
        finally:
            self._waiters.release()

    def has(self, work: Work) -> bool:
        """Whether this is made, or under way in any process."""
        begun = work.digest in self._pending or self._tray.noted(work, SILENT_SECONDS).isdigit()
        return begun or self._made(work) is not None

    def warm(self, job: Job) -> None:
        """Begin a PDF that may be asked for soon, unless that would keep others waiting."""
        if len(self._pending) < self._room / 4 and not self._made(job):
            with suppress(Busy):
                self._start(job)

    def progress(self, job: Job) -> Progress:
        """Say how far a long Job is, and begin it if no process has. Ask until it is ready.

        Raises the PrintError that ended it once, and begins again when asked after that.
        """
        note = self._tray.noted(job, SILENT_SECONDS)
        if printed := self._made(job):
            return Progress(printed.pages, ready=True)
        if note.isdigit():
            return Progress(int(note))
        # A failure keeps, for a page that is asked again by hand or from a sleeping tab.
        kind, _, message = self._tray.noted(job).partition(" ")
        if message:
            self._tray.note(job, "")
            raise NoPango(message) if kind == NoPango.__name__ else PrintError(message)
        self._start(job)
        return Progress()

    def close(self) -> None:
        """Finish what is queued and stop the worker."""
        if self._thread:
            self._queue.put(None)
            self._thread.join()
            self._thread = None
        self._dismiss()

    def _made(self, work: Work) -> Printed | None:
        return self._latest.get(work.digest) or self._tray.take(work)

    def _start(self, work: Work) -> Future[Printed]:
        with self._lock:
            if work.digest not in self._pending:
                if len(self._pending) >= self._room:
                    raise Busy(BUSY)
                if self._thread is None:
                    self._thread = threading.Thread(target=self._run, name="press", daemon=True)
                    self._thread.start()
                self._tray.note(work, "0")
                self._pending[work.digest] = Future()
                self._queue.put(work)
            return self._pending[work.digest]

    def _run(self) -> None:
        while work := self._queue.get():
            try:
                printed = self._made(work) or self._make(work)
            except Exception as error:
                self._dismiss()
                failure = _reported(error)
                self._tray.note(work, f"{type(failure).__name__} {failure}")
                self._settle(work).set_exception(failure)
            else:
                self._settle(work).set_result(printed)

    def _settle(self, work: Work) -> Future[Printed]:
        with self._lock:
            return self._pending.pop(work.digest)

    def _make(self, work: Work) -> Printed:
        try:
            printed = self._try(work)
        except Crashed:
            # It may have died while idle, or of something other than this Work.
            logger.warning("The PDF worker stopped, and is being replaced.")
            self._dismiss()
            printed = self._try(work)
        self._tray.put(work, printed)
        return self._latest.keep(work.digest, printed)

    def _try(self, work: Work) -> Printed:
        self._tray.note(work, "0")
        self.worker = self.worker or Worker()
        printed = self.worker.make(work, self.seconds, lambda n: self._tray.note(work, str(n)))
        if printed.pages > LONG_DOCUMENT or self.worker.pages_made > PAGES_IN_A_LIFE:
            self._dismiss()
        return printed

    def _dismiss(self) -> None:
        if self.worker:
            self.worker.stop()
            self.worker = None


def _reported(error: Exception) -> PrintError:
    if isinstance(error, PrintError):
        logger.log(logging.WARNING if isinstance(error, NoPango) else logging.ERROR, "%s", error)
        return error
    logger.error("The PDF worker could not be run.", exc_info=error)
    return PrintError("The PDF maker could not start. The host's log says why.")


press = Press(Tray(settings.DATA_DIR / "eda-printed"))
