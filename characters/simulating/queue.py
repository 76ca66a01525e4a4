"""This module queues simulations for one worker, and caches forecasts for every web process."""

import logging
import pickle
import threading
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

from characters.engine.combat.combats import Combat
from characters.engine.play.moves import IllegalMove
from characters.engine.simulation.runs import opening
from characters.processes import Stopped, WorkerProcess
from characters.simulating.questions import Forecast, OddsQuestion

logger = logging.getLogger(__name__)

BUSY = "Many fights are being played out just now. Try again in a moment."
FAILED = "The fight could not be played out. Try again in a minute."
TOO_LONG = "This fight is too large to play out in full."
_CACHED_SECONDS = 7 * 24 * 60 * 60
_FAILURE_SECONDS = 60
# A process that has said nothing of a question for this long is taken to have ended.
SILENT_SECONDS = 20


def odds_so_far(combat: Combat, subject: str) -> Forecast:
    """Return the fight's odds as far as they are known, and begin on them if need be.

    `subject` names what the fight is of, such as "encounter:7". A new revision of it takes the
    place of an older one that is still being played.
    """
    return _simulation_queue.ask(OddsQuestion(combat), f"odds:{subject}")


def counts_so_far(combat: Combat, group: tuple[str, ...], guess: int, subject: str) -> Forecast:
    """Do the same for the counts of the group whose members have these ids, from a guess."""
    return _simulation_queue.ask(OddsQuestion(combat, group, guess), f"counts:{subject}")


@dataclass(frozen=True)
class _Job:
    revision: str
    subject: str
    question: bytes


class SimulationQueue:
    """A SimulationQueue gives its questions a batch each in turn, so all get an early figure.

    It has `room` for so many, and gives each `seconds` of CPU time. An idle worker is ended.
    """

    def __init__(
        self, folder: Path, *, room: int = 8, seconds: float = 90, idle_seconds: float = 60
    ) -> None:
        self._folder, self._room = folder, room
        self._seconds, self._idle_seconds = seconds, idle_seconds
        self._jobs: deque[_Job] = deque()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self.worker: WorkerProcess | None = None

    def ask(self, question: OddsQuestion, subject: str) -> Forecast:
        try:
            opening(question.combat)
            return self._ask(question, subject)
        except IllegalMove as reason:
            return Forecast(is_done=True, problem=str(reason))
        except OSError:
            logger.exception("A forecast could not be stored.")
            return Forecast(is_done=True, problem=FAILED)

    def close(self) -> None:
        """Drop what is queued, and wait for the worker to end."""
        with self._changed:
            self._room = self._idle_seconds = 0
            thread = self._thread
            self._changed.notify()
        if thread:
            thread.join()

    @property
    def _cache(self) -> FileBasedCache:
        """Making it makes its folder, which a site where nobody asks should not have."""
        options = {"MAX_ENTRIES": 1000}
        return FileBasedCache(str(self._folder), {"TIMEOUT": _CACHED_SECONDS, "OPTIONS": options})

    def _ask(self, question: OddsQuestion, subject: str) -> Forecast:
        cache, revision = self._cache, question.revision
        forecast: Forecast = cache.get(revision, Forecast())
        if cache.get(subject) != revision:
            cache.set(subject, revision)
        with self._changed:
            is_queued = any(job.revision == revision for job in self._jobs)
            if forecast.is_done or is_queued or cache.has_key(f"claim:{revision}"):
                return forecast
            if len({job.subject for job in self._jobs} - {subject}) >= self._room:
                return replace(forecast, is_done=True, problem=BUSY)
            cache.set(f"claim:{revision}", True, SILENT_SECONDS)
            self._jobs.append(_Job(revision, subject, pickle.dumps(question.without_caches())))
            if not self._thread:
                self._thread = threading.Thread(target=self._run, name="simulations", daemon=True)
                self._thread.start()
            self._changed.notify()
        return forecast

    def _run(self) -> None:
        while job := self._next_job():
            try:
                goes_on = self._advance(job)
            except Exception:
                # Its claim lapses, and whoever asks after that takes it up again.
                logger.exception("A simulation was dropped.")
                goes_on = False
            with self._changed:
                self._jobs.popleft()
                if goes_on:
                    self._jobs.append(job)

    def _next_job(self) -> _Job | None:
        with self._changed:
            self._changed.wait_for(lambda: self._jobs or not self._room, self._idle_seconds)
            if self._jobs and self._room:
                return self._jobs[0]
            self._stop_worker()
            self._thread = None
            return None

    def _advance(self, job: _Job) -> bool:
        """Have one batch played, unless the job is superseded, and say whether it needs more."""
        cache, claim = self._cache, f"claim:{job.revision}"
        forecast: Forecast = cache.get(job.revision, Forecast())
        if forecast.is_done or cache.get(job.subject) != job.revision:
            cache.delete(claim)
            return False
        cache.set(claim, True, SILENT_SECONDS)
        try:
            forecast = self._batch(job, forecast)
        except Stopped:
            logger.exception("The simulation worker failed twice.")
            failed = replace(forecast, is_done=True, problem=FAILED)
            cache.set(job.revision, failed, _FAILURE_SECONDS)
            return False
        if forecast.seconds > self._seconds and not forecast.is_done:
            forecast = replace(forecast, is_done=True, problem=TOO_LONG)
        cache.set(job.revision, forecast)
        return True

    def _batch(self, job: _Job, forecast: Forecast, tries: int = 2) -> Forecast:
        """A worker may have died while idle, or of something other than this job."""
        self.worker = self.worker or WorkerProcess("characters.simulating.worker")
        try:
            return cast(Forecast, self.worker.ask((job.question, forecast), SILENT_SECONDS))
        except Stopped:
            self._stop_worker()
            if tries == 1:
                raise
            return self._batch(job, forecast, tries - 1)

    def _stop_worker(self) -> None:
        if self.worker:
            self.worker.stop()
            self.worker = None


_simulation_queue = SimulationQueue(settings.DATA_DIR / "eda-simulated")
