"""What goes to the press and what comes back. The worker imports this, so it is free of Django."""

import hashlib
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes
    description: str = ""


class Work:
    @cached_property
    def digest(self) -> str:
        """Equal only for equal content, so what is kept under it is never stale, nor another's."""
        return hashlib.sha256(repr(self).encode()).hexdigest()


@dataclass(frozen=True)
class Job(Work):
    """Asks for a PDF."""

    html: str
    # Paths under static/.
    stylesheets: tuple[str, ...]
    attachments: tuple[Attachment, ...] = ()
    fillable: bool = False


@dataclass(frozen=True)
class Proof(Work):
    """Asks for a picture of a PDF's first pages."""

    pdf: bytes


@dataclass(frozen=True)
class Printed:
    content: bytes
    pages: int


@dataclass(frozen=True)
class Progress:
    # How many are laid out so far.
    pages: int = 0
    ready: bool = False


class PrintError(Exception):
    """No PDF was made. The message is for whoever asked."""


class Busy(PrintError):
    pass


class NoPango(PrintError):
    pass
