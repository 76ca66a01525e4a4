"""The PDF worker reads pickled Work from standard input, and writes pickled answers to its output.

An answer is a Printed or a PrintError. Before it comes the count of pages, as they are laid out.
"""

import logging
import os
import pickle
import re
import shutil
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from types import ModuleType
from typing import IO, cast

from characters.printing.jobs import NoPango, PreviewJob, Printed, PrintError, Work

INSTALL_LINES = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-x86_64-pango (in MSYS2)",
}
APT_LINE = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
DNF_LINE = "sudo dnf install pango harfbuzz"


class Answers(logging.Handler):
    """This handler writes to the server's pipe, and passes on the pages that WeasyPrint logs."""

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__()
        self._pipe = pipe
        self.pages = 0

    def send(self, answer: Printed | PrintError | int) -> None:
        pickle.dump(answer, self._pipe)
        self._pipe.flush()

    def emit(self, record: logging.LogRecord) -> None:
        page = re.search(r"Page (\d+)$", record.getMessage())
        if page and int(page[1]) > self.pages:
            self.pages = int(page[1])
            self.send(self.pages)


def main(folder: str) -> None:
    # On Windows a DLL that loads may inspect standard input, and it would wait for as long as
    # another thread is reading from it.
    jobs = _take_over(0, "rb")
    # Libraries print banners, which must not get in among the answers.
    answers = Answers(_take_over(1, "wb"))
    tempfile.tempdir = folder
    queue: SimpleQueue[Work] = SimpleQueue()
    threading.Thread(target=_listen, args=[jobs, queue, folder], daemon=True).start()
    progress = logging.getLogger("weasyprint.progress")
    progress.setLevel(logging.INFO)
    progress.addHandler(answers)
    progress.propagate = False
    while True:
        answers.send(_answer(queue.get()))
        answers.pages = 0


def _take_over(descriptor: int, mode: str) -> IO[bytes]:
    """Move a standard stream to a descriptor of our own, and leave the null device in its place."""
    stream = os.fdopen(os.dup(descriptor), mode)
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, descriptor)
    os.close(null)
    return stream


def _listen(jobs: IO[bytes], queue: SimpleQueue[Work], folder: str) -> None:
    """Queue each job. The pipe closes however the server ends, and the worker then exits."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            queue.put(pickle.load(jobs))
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
    if isinstance(work, PreviewJob):
        return cast(Printed, import_module("characters.printing.proofs").render_preview(work))
    return cast(Printed, _typesetting().typeset(work))


def _typesetting() -> ModuleType:
    try:
        return import_module("characters.printing.typesetting")
    except OSError as error:
        line = INSTALL_LINES.get(sys.platform, DNF_LINE if shutil.which("dnf") else APT_LINE)
        raise NoPango(f"Making PDFs needs the Pango library. Install it with: {line}") from error


if __name__ == "__main__":
    main(sys.argv[1])
