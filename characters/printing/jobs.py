"""These values pass between the server and the PDF worker, so they are free of Django."""

import hashlib
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Attachment:
    """An Attachment is a file that a PDF carries inside it."""

    name: str
    content: bytes
    description: str = ""


class Work:
    """Work is anything that the worker can be asked to make."""

    @cached_property
    def digest(self) -> str:
        """This hash of the content is the cache key, so no result is stale or another user's."""
        return hashlib.sha256(repr(self).encode()).hexdigest()


@dataclass(frozen=True)
class Job(Work):
    """A Job asks for the PDF of some HTML."""

    html: str
    # These are paths under static/.
    stylesheets: tuple[str, ...]
    attachments: tuple[Attachment, ...] = ()
    fillable: bool = False


@dataclass(frozen=True)
class PreviewJob(Work):
    """A PreviewJob asks for a picture of a PDF's first pages."""

    pdf: bytes


@dataclass(frozen=True)
class Printed:
    """A Printed is the worker's result: a PDF, or the JPEG of a preview."""

    content: bytes
    pages: int


@dataclass(frozen=True)
class Progress:
    """A Progress says how many pages of a Job are laid out, and whether its PDF is ready."""

    pages: int = 0
    ready: bool = False


class PrintError(Exception):
    """A PrintError says that no PDF was made. Its message is for whoever asked."""


class Busy(PrintError):
    """The queue is full, or the wait in it was too long."""


class NoPango(PrintError):
    """The host lacks the Pango library. The message says how to install it."""


Proof = PreviewJob
