"""The PDF worker reads pickled Work from standard input, and writes pickled answers to its output.

An answer is a Printed or a PrintError. Before it comes the count of pages, as they are laid out.
"""

import logging
import re
import shutil
import sys
import tempfile
import traceback
from importlib import import_module
from types import ModuleType
from typing import cast

from characters.printing.jobs import NoPango, PreviewJob, Printed, PrintError, Work
from characters.processes import ServerPipes

INSTALL_LINES = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-x86_64-pango (in MSYS2)",
}
APT_LINE = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
DNF_LINE = "sudo dnf install pango harfbuzz"


class Answers(logging.Handler):
    """This handler passes on to the server the pages that WeasyPrint logs."""

    def __init__(self, server: ServerPipes) -> None:
        super().__init__()
        self.send = server.send
        self.pages = 0

    def emit(self, record: logging.LogRecord) -> None:
        page = re.search(r"Page (\d+)$", record.getMessage())
        if page and int(page[1]) > self.pages:
            self.pages = int(page[1])
            self.send(self.pages)


def main(folder: str) -> None:
    server = ServerPipes(lambda: shutil.rmtree(folder, ignore_errors=True))
    answers = Answers(server)
    tempfile.tempdir = folder
    progress = logging.getLogger("weasyprint.progress")
    progress.setLevel(logging.INFO)
    progress.addHandler(answers)
    progress.propagate = False
    while True:
        answers.send(_answer(server.receive()))
        answers.pages = 0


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
