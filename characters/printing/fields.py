"""This module finishes the form fields that WeasyPrint writes into a PDF.

WeasyPrint leaves it to the reader to draw a field, in a font that has only the page's letters.
Here each field gets a whole font and an appearance stream, so that all readers show the same.
A field's name begins with its kind, which `pen.FieldWriter` gave it.
"""

from itertools import groupby
from typing import Any

import pydyf

from characters.printing.field_font import ASCENT, DESCENT, add_object, field_font

FONT = "Field"
# PDFium keeps to a field's font beyond Western European letters only if the form gives that font
# one of a few names, such as this. Otherwise it drops some letters, and sets the rest in fonts
# that it does not embed.
_FONT_FOR_PDFIUM = "Webdings"
# These are font sizes. At size 0 a reader shrinks the text to fit, so none is cut off.
ONE_LINE, MANY_LINES = 0, 11
# These are in points: where notes end above the edge of the paper, and the least that they need.
FOOT, LINE = 30, 14
# These are the PDF format's codes for an alignment and for a flag.
CENTERED, HIDDEN = 1, 2
WHITE, FRAME = 1, 0.72


def finish_fields(document: Any, pdf: Any) -> None:
    """WeasyPrint calls this `finisher` with its document and the pydyf PDF, before writing."""
    if "AcroForm" not in pdf.catalog:
        return
    ticks = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/ZapfDingbats"}
    font = field_font().embed(pdf)
    fonts = {FONT: font, _FONT_FOR_PDFIUM: font, "ZaDb": add_object(pdf, pydyf.Dictionary(ticks))}
    form = pdf.catalog["AcroForm"]
    form["DR"] = resources = add_object(pdf, pydyf.Dictionary({"Font": pydyf.Dictionary(fonts)}))
    form["DA"] = _default_appearance(ONE_LINE)
    form.pop("NeedAppearances", None)
    widgets = [o for o in pdf.objects if isinstance(o, dict) and o.get("Subtype") == "/Widget"]
    for _, group in groupby(widgets, key=lambda widget: widget["P"]):
        on_page = list(group)
        for field in on_page:
            left, bottom, right, top = field["Rect"]
            field["Rect"] = pydyf.Array((left, min(bottom, top), right, max(bottom, top)))
            if _kind(field) == "foot":
                _stretch_to_foot(field, is_last=field is on_page[-1])
            _finish(pdf, field, resources)


def _default_appearance(size: int) -> Any:
    """Choose the font under both of its names: PDFium reads the first, and others the last.

    The first is written with an escape, lest a reader take it for an installed font of dingbats.
    """
    escaped = f"#{ord(_FONT_FOR_PDFIUM[0]):x}{_FONT_FOR_PDFIUM[1:]}"
    return pydyf.String(f"/{escaped} {size} Tf /{FONT} {size} Tf 0 g")


def _kind(field: Any) -> str:
    return str(field["T"].string).partition("-")[0]


def _stretch_to_foot(field: Any, *, is_last: bool) -> None:
    left, _, right, top = field["Rect"]
    if is_last and top - FOOT >= LINE:
        field["Rect"] = pydyf.Array((left, FOOT, right, top))
    else:
        field["F"] = HIDDEN


def _finish(pdf: Any, field: Any, resources: bytes) -> None:
    left, bottom, right, top = field["Rect"]
    width, height, kind = right - left, top - bottom, _kind(field)

    def appearance(drawing: str) -> bytes:
        box = pydyf.Array((0, 0, width, height))
        entries = {"Type": "/XObject", "Subtype": "/Form", "BBox": box, "Resources": resources}
        return add_object(pdf, pydyf.Stream([drawing], entries))

    if kind == "box":
        field["DA"] = pydyf.String(f"/ZaDb {width:.1f} Tf 0 g")
        field["MK"] = pydyf.Dictionary({"CA": pydyf.String("4")})
        normal = pydyf.Dictionary({"on": appearance(_tick(width)), "Off": appearance("")})
    elif kind in ("lines", "foot"):
        field["DA"] = _default_appearance(MANY_LINES)
        # The white ground hides the ruled lines, with which typed lines would not agree.
        field["MK"] = pydyf.Dictionary({"BC": pydyf.Array([FRAME]), "BG": pydyf.Array([WHITE])})
        field["BS"] = pydyf.Dictionary({"W": 0.5, "S": "/S"})
        frame = f"0.25 0.25 {width - 0.5:.2f} {height - 0.5:.2f} re"
        normal = appearance(f"{WHITE} g {FRAME} G 0.5 w {frame} B /Tx BMC EMC")
    else:
        field["DA"] = _default_appearance(ONE_LINE)
        field["Q"] = CENTERED if kind == "number" else 0
        # The border has no color. Without its width, Poppler cuts off the tails of letters.
        field["BS"] = pydyf.Dictionary({"W": 0 if kind == "number" else 1})
        normal = appearance(_line(field["V"].string, width, height, centered=kind == "number"))
    field["AP"] = pydyf.Dictionary({"N": normal})


def _tick(side: float) -> str:
    return f"{side:.2f} 0 0 {side:.2f} 0 0 cm 1 J 1 j .14 w .2 .5 m .42 .24 l .82 .8 l S"


def _line(text: str, width: float, height: float, *, centered: bool) -> str:
    """Draw one line of text, as large as its field allows."""
    font = field_font()
    if not (length := font.width(text)):
        return "/Tx BMC EMC"
    size = min(height / (ASCENT + DESCENT), width / length)
    x = (width - size * length) / 2 if centered else 0
    y = (height - size * (ASCENT - DESCENT)) / 2
    return f"/Tx BMC BT /{FONT} {size:.2f} Tf 0 g {x:.2f} {y:.2f} Td {font.encode(text)} Tj ET EMC"
