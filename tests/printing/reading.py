"""Read a PDF as other programs do."""

import subprocess
from io import BytesIO
from itertools import pairwise, takewhile

from bs4 import BeautifulSoup
from PIL import Image
from pypdf import PdfReader

# In points.
SIDE_MARGIN, END_MARGIN = 27, 4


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


def fonts_of(pdf):
    rows = poppler("pdffonts", pdf, "-").decode().splitlines()[2:]
    return {row.split()[0].partition("+")[2] for row in rows}


def misplaced_words(pdf):
    """Those that leave the printable part of their page, or lie on another."""
    html = BeautifulSoup(poppler("pdftotext", pdf, "-bbox", "-", "-"), "html.parser")
    for page in html.select("page"):
        width, height = float(page["width"]), float(page["height"])
        words = sorted(map(_inked_box, page.select("word")))
        for place, (top, bottom, left, right, text) in enumerate(words):
            if min(left, width - right) < SIDE_MARGIN or min(top, height - bottom) < END_MARGIN:
                yield text
            for other in takewhile(lambda word, end=bottom: word[0] < end, words[place + 1 :]):
                if min(right, other[3]) - max(left, other[2]) > 1:
                    yield f"{text} on {other[4]}"


def gaps_between_lines(pdf, page, top=0, bottom=300):
    """In millimeters, between the lines that cross the left of this stretch of a page."""
    area = ("-x", "200", "-W", "500", "-y", str(10 * top), "-H", str(10 * (bottom - top)))
    options = ("-r", "254", "-gray", "-singlefile", "-f", str(page), *area)
    strip = Image.open(BytesIO(poppler("pdftoppm", pdf, *options, "-")))
    lightest = (strip.crop((0, y, 500, y + 1)).getextrema()[1] for y in range(strip.height))
    inked = [y for y, shade in enumerate(lightest) if shade < 235]
    return [(lower - upper) / 10 for upper, lower in pairwise(inked) if lower - upper > 1]


def _inked_box(word):
    """A word's box is as tall as its font's line, of which the letters fill the middle."""
    top, bottom, left, right = (float(word[side]) for side in ("ymin", "ymax", "xmin", "xmax"))
    lead = (bottom - top) / 4
    return top + lead, bottom - lead, left, right, word.text
