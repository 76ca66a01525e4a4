"""This module caches recent PDFs in a folder, where every web process finds them.

Nothing here is needed: a full disk or an emptied folder only means that work is done again.
"""

import hashlib
import os
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from characters.printing.jobs import Printed
from eda_site.paths import STATIC

CACHED_SECONDS = 60 * 60
MOST_FILES = 200


class PdfStore:
    """A PdfStore caches results by their digest, with a note on each that is being made."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def take(self, digest: str) -> Printed | None:
        pages, _, content = self._read(self._path(digest), CACHED_SECONDS).partition(b" ")
        return Printed(content, int(pages)) if pages.isdigit() else None

    def put(self, digest: str, printed: Printed) -> None:
        self._write(self._path(digest), b"%d %b" % (printed.pages, printed.content))
        self.note(digest, "")
        self.sweep()

    def note(self, digest: str, text: str) -> None:
        """Tell other processes how the work is going. An empty text takes the note away."""
        if text:
            self._write(self._path(digest, ".note"), text.encode())
        else:
            with suppress(OSError):
                self._path(digest, ".note").unlink()

    def noted(self, digest: str, within: float = CACHED_SECONDS) -> str:
        return self._read(self._path(digest, ".note"), within).decode()

    def renew_note(self, digest: str) -> None:
        with suppress(OSError):
            os.utime(self._path(digest, ".note"))

    def sweep(self) -> None:
        """Delete the files that are too old, or too many."""
        # Another process may be sweeping too.
        with suppress(OSError):
            newest_first = sorted(self._folder.iterdir(), key=_age)
            for place, path in enumerate(newest_first):
                if place >= MOST_FILES or _age(path) > CACHED_SECONDS:
                    path.unlink()

    def _path(self, digest: str, suffix: str = "") -> Path:
        return self._folder / f"{_version()}-{digest}{suffix}"

    def _read(self, path: Path, within: float) -> bytes:
        with suppress(OSError):
            if _age(path) <= within:
                return path.read_bytes()
        return b""

    def _write(self, path: Path, content: bytes) -> None:
        draft = self._folder / uuid4().hex
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                draft.write_bytes(content)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


@cache
def _version() -> str:
    """Hash all that shapes a PDF besides its Job, so that an upgrade serves no old one."""
    files = sorted([*STATIC.rglob("*.*"), *Path(__file__).parent.glob("*.py")])
    content = b"".join(path.read_bytes() for path in files)
    return hashlib.sha256(version("weasyprint").encode() + content).hexdigest()[:12]


Tray = PdfStore
KEPT_SECONDS = CACHED_SECONDS
