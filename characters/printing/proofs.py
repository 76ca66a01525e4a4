"""A PDF's first pages as one picture. PDFium is not thread-safe: only the worker imports this."""

from contextlib import closing
from io import BytesIO

import pypdfium2
from PIL import Image

from characters.printing.jobs import Printed, Proof

MOST_PAGES = 6
ACROSS = 2
PIXELS_IN_A_POINT = 1.5
GAP = 16
TABLE = (139, 122, 92)


def picture(proof: Proof) -> Printed:
    with closing(pypdfium2.PdfDocument(proof.pdf)) as pdf:
        pdf.init_forms()
        shown = range(min(len(pdf), MOST_PAGES))
        pages = [pdf[number].render(scale=PIXELS_IN_A_POINT).to_pil() for number in shown]
    across = min(len(pages), ACROSS)
    down = -(-len(pages) // across)
    width, height = (side + GAP for side in pages[0].size)
    table = Image.new("RGB", (across * width + GAP, down * height + GAP), TABLE)
    for number, page in enumerate(pages):
        table.paste(page, (number % across * width + GAP, number // across * height + GAP))
    jpeg = BytesIO()
    table.save(jpeg, "JPEG", quality=80)
    return Printed(jpeg.getvalue(), len(pages))
