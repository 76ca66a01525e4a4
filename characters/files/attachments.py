"""The file that one of our PDFs carries inside it."""

import logging
from io import BytesIO

from pypdf import PdfReader

from characters.files.errors import Unreadable
from characters.files.limits import MOST_FILE_BYTES, megabytes

SUFFIX = ".eda.json"

# pypdf logs each flaw that it works around, and the flaws of an upload are not the host's concern.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def attached_file(pdf: bytes) -> bytes:
    try:
        attachments = PdfReader(BytesIO(pdf)).attachment_list
        found = next((a.content for a in attachments if a.name.lower().endswith(SUFFIX)), None)
    except Exception as error:  # A damaged PDF can make pypdf raise nearly anything.
        raise Unreadable("The PDF is damaged or locked, and cannot be opened.") from error
    if found is None:
        raise Unreadable(
            "This PDF has no character file inside it. Only the owner's own download has one, "
            "and printing to a new PDF leaves it out."
        )
    if len(found) > MOST_FILE_BYTES:
        raise Unreadable(f"The file inside the PDF is larger than {megabytes(MOST_FILE_BYTES)}.")
    return found
