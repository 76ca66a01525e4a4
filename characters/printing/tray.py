"""What the press made lately, in a folder where every web process finds it.

Nothing here is needed: a full disk or an emptied folder only means that work is done again.
"""

import hashlib
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from characters.printing.jobs import Printed, Work
from eda_site.paths import STATIC

KEPT_SECONDS = 60 * 60
MOST_FILES = 200


class Tray:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def take(self, work: Work) -> Printed | None:
        pages, _, content = self._read(self._path(work), KEPT_SECONDS).partition(b" ")
        return Printed(content, int(pages)) if pages.isdigit() else None

    def put(self, work: Work, printed: Printed) -> None:
        self._write(self._path(work), b"%d %b" % (printed.pages, printed.content))
        self.note(work, "")
        self.sweep()

    def note(self, work: Work, text: str) -> None:
        """Tell other processes how the Work is going. An empty text takes the note away."""
        if text:
            self._write(self._path(work, ".note"), text.encode())
        else:
            with suppress(OSError):
                self._path(work, ".note").unlink()

    def noted(self, work: Work, within: float = KEPT_SECONDS) -> str:
        return self._read(self._path(work, ".note"), within).decode()

    def sweep(self) -> None:
        # Another process may be sweeping too.
        with suppress(OSError):
            newest_first = sorted(self._folder.iterdir(), key=_age)
            for place, path in enumerate(newest_first):
                if place >= MOST_FILES or _age(path) > KEPT_SECONDS:
                    path.unlink()

    def _path(self, work: Work, suffix: str = "") -> Path:
        return self._folder / f"{_edition()}-{work.digest}{suffix}"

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
def _edition() -> str:
    """Changes with all that shapes a PDF besides its Job, so an upgrade serves no old one."""
    files = sorted([*STATIC.rglob("*.*"), *Path(__file__).parent.glob("*.py")])
    content = b"".join(path.read_bytes() for path in files)
    return hashlib.sha256(version("weasyprint").encode() + content).hexdigest()[:12]
