"""Read a PDF as other programs do."""

import subprocess
from io import BytesIO

from pypdf import PdfReader


def poppler(program, pdf, *arguments):
    done = subprocess.run([program, *arguments], input=pdf, capture_output=True, check=True)
    return done.stdout


def pages_of(pdf):
    """Each page's text in rows as they lie on the paper, with single spaces."""
    pages = poppler("pdftotext", pdf, "-layout", "-", "-").decode().split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


def text_of(pdf):
    """All the text in the order in which it was set, so a wrapped sentence stays whole."""
    return " ".join(poppler("pdftotext", pdf, "-raw", "-", "-").decode().split())


def opened(pdf):
    return PdfReader(BytesIO(pdf))
