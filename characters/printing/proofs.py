"""This module draws a PDF's preview. PDFium is not thread-safe: only the worker imports it."""

from contextlib import closing
from io import BytesIO

import pypdfium2
from PIL import Image

from characters.printing.jobs import PreviewJob, Printed

MOST_PAGES = 6
ACROSS = 2
PIXELS_IN_A_POINT = 1.5
GAP = 16
_BACKGROUND = (139, 122, 92)


def render_preview(job: PreviewJob) -> Printed:
    """Draw the first pages side by side in one JPEG."""
    with closing(pypdfium2.PdfDocument(job.pdf)) as pdf:
        pdf.init_forms()
        shown = range(min(len(pdf), MOST_PAGES))
        pages = [pdf[number].render(scale=PIXELS_IN_A_POINT).to_pil() for number in shown]
    across = min(len(pages), ACROSS)
    down = -(-len(pages) // across)
    width, height = (side + GAP for side in pages[0].size)
    preview = Image.new("RGB", (across * width + GAP, down * height + GAP), _BACKGROUND)
    for number, page in enumerate(pages):
        preview.paste(page, (number % across * width + GAP, number // across * height + GAP))
    jpeg = BytesIO()
    preview.save(jpeg, "JPEG", quality=80)
    return Printed(jpeg.getvalue(), len(pages))


picture = render_preview
