"""A worker is a process that does slow work apart from requests. Pickles pass through its pipes."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, cast

# macOS searches the last two by default, but not the folder of Homebrew on Apple Silicon.
MACOS_LIBRARIES = ("/opt/homebrew/lib", "/opt/local/lib", "/usr/local/lib", "/usr/lib")


class Stopped(Exception):
    """The worker ended before it answered."""


class TimedOut(Stopped):
    """The worker was ended because it took too long."""


class WorkerProcess:
    """A WorkerProcess starts, feeds and stops a worker's module, from the server's side."""

    def __init__(self, module: str, *arguments: str) -> None:
        self._process = subprocess.Popen(
            # Not multiprocessing: that would load the server's main module, and Django, again.
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=worker_environment(sys.platform),
            # Ctrl-C is for the server, which the worker then follows.
            start_new_session=True,
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self.pid = self._process.pid

    def ask(
        self, job: object, seconds: float, on_progress: Callable[[int], None] = lambda _: None
    ) -> Any:
        """Return the answer. Any whole numbers that come before it tell of progress."""
        watch = threading.Timer(seconds, self._process.kill)
        watch.daemon = True
        watch.start()
        try:
            pickle.dump(job, self._jobs)
            self._jobs.flush()
            while isinstance(answer := pickle.load(self._answers), int):
                on_progress(answer)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            # The pipe can close a moment before the timer is done.
            watch.join(0.05)
            raise (TimedOut if watch.finished.is_set() else Stopped) from error
        finally:
            watch.cancel()
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._jobs, self._answers):
            with suppress(OSError):
                pipe.close()


class ServerPipes:
    """These are the same pipes from the worker's side. When they close, it cleans up and exits."""

    def __init__(self, clean_up: Callable[[], None] = lambda: None) -> None:
        # On Windows a DLL that loads may inspect standard input, and it would wait for as long as
        # another thread is reading from it.
        self._jobs = _take_over(0, "rb")
        # Libraries print banners, which must not get in among the answers.
        self._answers = _take_over(1, "wb")
        self._received: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=self._listen, args=[clean_up], daemon=True).start()

    def receive(self) -> Any:
        return self._received.get()

    def send(self, answer: object) -> None:
        pickle.dump(answer, self._answers)
        self._answers.flush()

    def _listen(self, clean_up: Callable[[], None]) -> None:
        """Queue each job. The pipe closes however the server ends."""
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._received.put(pickle.load(self._jobs))
        clean_up()
        os._exit(0)


def worker_environment(platform: str) -> dict[str, str]:
    """Return the server's environment, with the paths on which a worker finds its libraries."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    if platform == "darwin":
        hosts_own = environment.get("DYLD_FALLBACK_LIBRARY_PATH")
        homebrew = environment.get("HOMEBREW_PREFIX")
        folders = (hosts_own, homebrew and f"{homebrew}/lib", *MACOS_LIBRARIES)
        environment["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(filter(None, folders))
    return environment


def _take_over(descriptor: int, mode: str) -> IO[bytes]:
    """Move a standard stream to a descriptor of our own, and leave the null device in its place."""
    stream = os.fdopen(os.dup(descriptor), mode)
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, descriptor)
    os.close(null)
    return stream
