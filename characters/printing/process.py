"""This module starts, feeds and stops a PDF worker, from the server's side."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, cast

from characters.printing.jobs import Printed, PrintError, Work

# macOS searches the last two by default, but not the folder of Homebrew on Apple Silicon.
MACOS_LIBRARIES = ("/opt/homebrew/lib", "/opt/local/lib", "/usr/local/lib", "/usr/lib")


class Crashed(PrintError):
    """The worker ended before it answered."""


class Worker:
    """A Worker is one running process of `worker.py`."""

    def __init__(self) -> None:
        # WeasyPrint unpacks fonts into files, which a killed worker could not clear away.
        self._folder = tempfile.mkdtemp(prefix="eda-print-")
        self._process = subprocess.Popen(
            # Not multiprocessing: that would load the server's main module, and Django, again.
            [sys.executable, "-P", "-m", "characters.printing.worker", self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=worker_environment(sys.platform),
            # Ctrl-C is for the server, which the worker then follows.
            start_new_session=True,
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self.pid = self._process.pid
        self.pages_made = 0

    def make(self, work: Work, seconds: float, on_page: Callable[[int], None]) -> Printed:
        """Have the work done. After any error the worker is of no more use: stop it."""
        watch = threading.Timer(seconds, self._process.kill)
        watch.daemon = True
        watch.start()
        try:
            pickle.dump(work, self._jobs)
            self._jobs.flush()
            while isinstance(answer := pickle.load(self._answers), int):
                on_page(answer)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            # The pipe can close a moment before the timer is done.
            watch.join(0.05)
            if watch.finished.is_set():
                raise PrintError("The PDF took too long. Try it with fewer extras.") from error
            raise Crashed("The PDF maker stopped unexpectedly. Try again.") from error
        finally:
            watch.cancel()
        if isinstance(answer, PrintError):
            raise answer
        self.pages_made += answer.pages
        return cast(Printed, answer)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._jobs, self._answers):
            with suppress(OSError):
                pipe.close()
        shutil.rmtree(self._folder, ignore_errors=True)


def worker_environment(platform: str) -> dict[str, str]:
    """Return the server's environment, with the paths on which a worker finds its libraries."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    if platform == "darwin":
        hosts_own = environment.get("DYLD_FALLBACK_LIBRARY_PATH")
        homebrew = environment.get("HOMEBREW_PREFIX")
        folders = (hosts_own, homebrew and f"{homebrew}/lib", *MACOS_LIBRARIES)
        environment["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(filter(None, folders))
    return environment
