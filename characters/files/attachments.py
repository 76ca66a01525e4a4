"""This module extracts the character file that is attached to one of our PDFs."""

import logging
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


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def attached_file(pdf: bytes) -> bytes:
    try:
        with apply_configuration(None, **_LIMITS):
            attachments = PdfReader(BytesIO(pdf)).attachment_list
            ours = (a.content for a in attachments if a.name.lower().endswith(SUFFIXES))
            found = next(ours, None)
    except LimitReachedError as error:
        raise Unreadable(_TOO_LARGE) from error
    except Exception as error:  # A damaged PDF can make pypdf raise nearly anything.
        raise Unreadable("The PDF is damaged or locked, and cannot be opened.") from error
    if found is None:
        raise Unreadable(
            "This PDF has no character file inside it. Only the owner's own download has one, "
            "and printing to a new PDF leaves it out."
        )
    if len(found) > MOST_FILE_BYTES:
        raise Unreadable(_TOO_LARGE)
    return found
