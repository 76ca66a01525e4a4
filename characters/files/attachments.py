"""This module opens a PDF, and extracts the character file that is attached to one of ours."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from pypdf import PdfReader, apply_configuration
from pypdf.errors import LimitReachedError

from characters.files.errors import Unreadable
from characters.files.limits import MOST_FILE_BYTES, megabytes

SUFFIXES = (".eda.json", ".marrow.json")

_TOO_LARGE = f"What the PDF holds unpacks to more than {megabytes(MOST_FILE_BYTES)}."
_LIMITS = {
    "zlib_maximum_output_length": MOST_FILE_BYTES,
    "stream_decoding_work_maximum_length": 3 * MOST_FILE_BYTES,
    # This would hand a stream to another program.
    "jbig2dec_binary": None,
}

# pypdf logs each flaw that it works around, and the flaws of an upload are not the host's concern.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


class NoAttachment(Unreadable):
    """A PDF opens, and has no character file inside it."""

    def __init__(self) -> None:
        super().__init__(
            "This PDF has no character file inside it. Only the owner's own download has one, "
            "and printing to a new PDF leaves it out."
        )


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


@contextmanager
def opened_pdf(pdf: bytes) -> Iterator[PdfReader]:
    """Read a PDF within our limits. pypdf reads lazily, so all reading belongs in the block."""
    try:
        with apply_configuration(None, **_LIMITS):
            yield PdfReader(BytesIO(pdf))
    except Unreadable:
        raise
    except LimitReachedError as error:
        raise Unreadable(_TOO_LARGE) from error
    except Exception as error:  # A damaged PDF can make pypdf raise nearly anything.
        raise Unreadable("The PDF is damaged or locked, and cannot be opened.") from error


def attached_file(pdf: bytes) -> bytes:
    with opened_pdf(pdf) as reader:
        ours = (a.content for a in reader.attachment_list if a.name.lower().endswith(SUFFIXES))
        found = next(ours, None)
    if found is None:
        raise NoAttachment
    if len(found) > MOST_FILE_BYTES:
        raise Unreadable(_TOO_LARGE)
    return found
