"""This module starts, feeds and stops a PDF worker, from the server's side."""

import shutil
import tempfile
from collections.abc import Callable
from typing import cast

from characters.printing.jobs import Printed, PrintError, Work
from characters.processes import MACOS_LIBRARIES as MACOS_LIBRARIES
from characters.processes import Stopped, TimedOut, WorkerProcess
from characters.processes import worker_environment as worker_environment


class Crashed(PrintError):
    """The worker ended before it answered."""


class Worker(WorkerProcess):
    """A Worker is one running process of `worker.py`."""

    def __init__(self) -> None:
        # WeasyPrint unpacks fonts into files, which a killed worker could not clear away.
        self._folder = tempfile.mkdtemp(prefix="eda-print-")
        super().__init__("characters.printing.worker", self._folder)
        self.pages_made = 0

    def make(self, work: Work, seconds: float, on_page: Callable[[int], None]) -> Printed:
        """Have the work done. After any error the worker is of no more use: stop it."""
        try:
            answer = self.ask(work, seconds, on_page)
        except TimedOut as error:
            raise PrintError("The PDF took too long. Try it with fewer extras.") from error
        except Stopped as error:
            raise Crashed("The PDF maker stopped unexpectedly. Try again.") from error
        if isinstance(answer, PrintError):
            raise answer
        self.pages_made += answer.pages
        return cast(Printed, answer)

    def stop(self) -> None:
        super().stop()
        shutil.rmtree(self._folder, ignore_errors=True)
