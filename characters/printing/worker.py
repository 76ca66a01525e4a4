"""The worker process: Work in on standard input, answers out on standard output, all pickled.

An answer is a Printed or a PrintError. Before it comes the count of pages, as they are laid out.
"""

import gc
import logging
import os
import pickle
import shutil
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from functools import cache
from importlib import import_module
from queue import SimpleQueue
from types import ModuleType
from typing import IO, cast

from characters.printing.jobs import NoPango, Printed, PrintError, Proof, Work

INSTALL_LINES = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-x86_64-pango (in MSYS2)",
}
APT_LINE = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
DNF_LINE = "sudo dnf install pango harfbuzz"


class Answers(logging.Handler):
    """The pipe to the server. It passes on what WeasyPrint's progress log says of pages."""

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__()
        self._pipe = pipe
        self.pages = 0

    def send(self, answer: Printed | PrintError | int) -> None:
        pickle.dump(answer, self._pipe)
        self._pipe.flush()

    def emit(self, record: logging.LogRecord) -> None:
        *_, word, number = record.getMessage().split()
        if word == "Page" and number.isdigit() and int(number) > self.pages:
            self.pages = int(number)
            self.send(self.pages)


def main(folder: str) -> None:
    # Libraries print banners, which must not get in among the answers.
    answers = Answers(os.fdopen(os.dup(1), "wb"))
    sys.stdout = open(os.devnull, "w")  # noqa: PTH123, SIM115
    os.dup2(sys.stdout.fileno(), 1)
    tempfile.tempdir = folder
    queue: SimpleQueue[Work] = SimpleQueue()
    threading.Thread(target=_listen, args=[queue, folder], daemon=True).start()
    progress = logging.getLogger("weasyprint.progress")
    progress.setLevel(logging.INFO)
    progress.addHandler(answers)
    progress.propagate = False
    # Layout makes many objects and frees few, so collecting waits until the answer is sent.
    gc.disable()
    while True:
        answers.send(_answer(queue.get()))
        answers.pages = 0
        gc.collect()


def _listen(queue: SimpleQueue[Work], folder: str) -> None:
    """The pipe closes however the parent ends, and then so do we, even in mid-page."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            queue.put(pickle.load(sys.stdin.buffer))
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def _answer(work: Work) -> Printed | PrintError:
    try:
        return _make(work)
    except NoPango as error:
        return error
    except Exception:
        traceback.print_exc()
        return PrintError("The PDF could not be made. The host's log says why.")


def _make(work: Work) -> Printed:
    if isinstance(work, Proof):
        return cast(Printed, import_module("characters.printing.proofs").picture(work))
    return cast(Printed, _typesetting().typeset(work))


@cache
def _typesetting() -> ModuleType:
    try:
        module = import_module("characters.printing.typesetting")
    except OSError as error:
        line = INSTALL_LINES.get(sys.platform, DNF_LINE if shutil.which("dnf") else APT_LINE)
        raise NoPango(f"Making PDFs needs the Pango library. Install it with: {line}") from error
    gc.collect()
    gc.freeze()
    return module


if __name__ == "__main__":
    main(sys.argv[1])
