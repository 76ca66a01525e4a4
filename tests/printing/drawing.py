"""These helpers draw a form field as a PDF reader does, and compare it with a text."""

from contextlib import closing
from functools import lru_cache
from io import BytesIO

import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from eda_site.paths import STATIC
from tests.printing.reading import poppler

READERS = ("pdfium", "poppler")
PIXELS_IN_A_POINT = 5
# Texts are compared at this height in pixels.
HEIGHT = 40


@lru_cache(maxsize=4)
def _page(pdf, reader, number):
    if reader == "poppler":
        options = ("-r", str(72 * PIXELS_IN_A_POINT), "-gray", "-singlefile", "-f", str(number + 1))
        return Image.open(BytesIO(poppler("pdftoppm", pdf, *options, "-")))
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        document.init_forms()
        return document[number].render(scale=PIXELS_IN_A_POINT).to_pil().convert("L")


def ink_in(pdf, reader, page, widget):
    """Return the black inside a field, white on black and trimmed, or None if there is none."""
    picture = _page(pdf, reader, page)
    left, bottom, right, top = (float(side) * PIXELS_IN_A_POINT for side in widget["/Rect"])
    inside = picture.crop((left, picture.height - top, right, picture.height - bottom))
    # The page's own darkest ink, which frames a tick box, is not quite black.
    return _trimmed(ImageOps.invert(inside)) if inside.getextrema()[0] < 15 else None


def looks_like(drawn, text):
    """Compare with Pillow's drawing of the text: the proportions, and then stroke by stroke."""
    font = ImageFont.truetype(
        STATIC / "print/fields.ttf", 200, layout_engine=ImageFont.Layout.BASIC
    )
    canvas = Image.new("L", (200 * len(text) + 100, 400))
    ImageDraw.Draw(canvas).text((50, 50), text, 255, font)
    wanted = _trimmed(canvas)
    if abs(drawn.width / wanted.width - drawn.height / wanted.height) * wanted.height > 3:
        return False
    size = (round(HEIGHT * wanted.width / wanted.height), HEIGHT)
    one, other = (picture.resize(size) for picture in (drawn, wanted))
    return not (_strays(one, other) or _strays(other, one))


def _strays(one, other):
    """Say whether one picture has solid ink where the other has none nearby."""
    nearby = other.filter(ImageFilter.MaxFilter(5))
    return ImageChops.subtract(one, nearby).getextrema()[1] > 160


def _trimmed(picture):
    return picture.crop(picture.point(lambda shade: 255 * (shade > 150)).getbbox())
